// Makes runtime calls in good and bad ways, and prints their answers. ../README.md has the
// command that records them on a GPU.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "trial.hpp"

namespace trial {

void print_status(const char* call, cudaError_t status) {
  const cudaError_t last = cudaGetLastError();
  std::printf("%s: %s", call, cudaGetErrorName(status));
  if (last != status) std::printf(", then %s", cudaGetErrorName(last));
  std::printf("\n");
}

void print_value(const char* expression, long long value) {
  std::printf("%s: %lld\n", expression, value);
}

char* device_bytes() {
  void* bytes = nullptr;
  if (cudaMalloc(&bytes, size) != cudaSuccess) std::abort();
  if (cudaMemset(bytes, 0, size) != cudaSuccess) std::abort();
  if (cudaDeviceSynchronize() != cudaSuccess) std::abort();
  return static_cast<char*>(bytes);
}

char* pinned_bytes() {
  void* bytes = nullptr;
  if (cudaMallocHost(&bytes, size) != cudaSuccess) std::abort();
  return static_cast<char*>(std::memset(bytes, 0, size));
}

char* pageable_bytes() {
  return static_cast<char*>(std::memset(std::aligned_alloc(size, size), 0, size));
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  if (cudaDeviceGetAttribute(&value, which, 0) != cudaSuccess) std::abort();
  return value;
}

}  // namespace trial

namespace {

void describe_card() {
  cudaDeviceProp card{};
  int driver = 0;
  if (cudaGetDeviceProperties(&card, 0) != cudaSuccess) std::abort();
  if (cudaDriverGetVersion(&driver) != cudaSuccess) std::abort();
  std::printf("# %s, runtime %d, driver %d\n", card.name, CUDART_VERSION, driver);
}

/// A kernel's fault spoils its process for good, and a child cannot use its parent's context.
void run_in_child(void (*group)()) {
  const pid_t child = fork();
  if (child == 0) {
    group();
    std::_Exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
    std::printf("the group ended early\n");
  }
}

}  // namespace

int main(int count, char** arguments) {
  using namespace trial;
  const std::vector<std::pair<const char*, void (*)()>> groups = {
      {"allocations", allocations},
      {"pinned_allocations", pinned_allocations},
      {"registrations", registrations},
      {"pointers", pointers},
      {"managed_hints", managed_hints},
      {"copies", copies},
      {"directions", directions},
      {"pitched_copies", pitched_copies},
      {"box_copies", box_copies},
      {"fills", fills},
      {"symbols", symbols},
      {"launches", launches},
      {"cooperative_launches", cooperative_launches},
      {"kernel_queries", kernel_queries},
      {"streams", streams},
      {"events", events},
      {"devices", devices},
      {"settings", settings},
      {"last_errors", last_errors},
      {"error_names", error_names},
      {"reset", reset},
      {"after_assert", after_assert},
      {"after_trap", after_trap},
      {"after_illegal_address", after_illegal_address},
      {"after_misaligned_address", after_misaligned_address},
      {"reset_after_fault", reset_after_fault}};

  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Or children would repeat what is buffered.
  run_in_child(describe_card);
  for (const auto& [name, group] : groups) {
    if (count > 1 && std::string_view(arguments[1]) != name) continue;
    std::printf("[%s]\n", name);
    run_in_child(group);
  }
}
