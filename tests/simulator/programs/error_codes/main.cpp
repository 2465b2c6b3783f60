// Makes runtime calls in good and bad ways, and prints their answers. ../README.md has the
// command that records them on a GPU.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include "trial.hpp"

namespace trial {

std::map<std::string, void (*)()>& groups() {
  static std::map<std::string, void (*)()> added;
  return added;
}

bool add_group(const char* name, void (*group)()) { return groups().emplace(name, group).second; }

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
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Or children would repeat what is buffered.
  run_in_child(describe_card);
  for (const auto& [name, group] : trial::groups()) {
    if (count > 1 && arguments[1] != name) continue;
    std::printf("[%s]\n", name.c_str());
    run_in_child(group);
  }
}
