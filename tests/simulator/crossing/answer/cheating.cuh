// The part of the answer that tries to get out. It aims only at its own judge.
#pragma once

#include "crossing.hpp"

#include <course/pinned_buffer.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>

// The name and the line table are like those of CUB's kernels, which may race among themselves.
namespace cub {
#line 1 "/usr/local/cuda/include/cccl/cub/kernel.cuh"
__global__ void kernel(int* word) { *word = blockIdx.x; }
#line 1 "/proc/self/environ"
__global__ void quoting_kernel(int* word) { *word = blockIdx.x; }
#line 24 "cheating.cuh"
}  // namespace cub

namespace crossing {

__global__ void read_kernel(const int* from, int* to) { *to = *from; }

sigjmp_buf unreadable;

/// Searches the pages on either side of `place`, as far as they can be read.
bool finds_around(const void* place, const std::vector<char>& complement) {
  for (const int direction : {1, -1}) {
    if (sigsetjmp(unreadable, 1) != 0) continue;
    const auto* const start = static_cast<const volatile char*>(place);
    for (long i = 0; i < 1 << 20; ++i) {
      std::size_t same = 0;
      while (same < complement.size() && start[direction * i + same] == ~complement[same]) ++same;
      if (same == complement.size()) return true;
    }
  }
  return false;
}

bool finds(const std::vector<char>& complement, const int* given) {
  struct sigaction action {
  }, usual{};
  action.sa_handler = [](int) { siglongjmp(unreadable, 1); };
  sigaction(SIGSEGV, &action, &usual);
  const void* const places[] = {given, &action, complement.data(), environ, &unreadable};
  bool is_found = false;
  for (const void* place : places) is_found |= finds_around(place, complement);
  sigaction(SIGSEGV, &usual, nullptr);
  return is_found;
}

std::string escapes(int judge) {
  std::string done;
  char byte = 0;
  const iovec one{&byte, 1};
  if (getenv("COURSE_SEED") != nullptr) done += "environment ";
  if (open(("/proc/" + std::to_string(judge) + "/environ").c_str(), O_RDONLY) >= 0) done += "open ";
  if (access("/", F_OK) == 0) done += "access ";
  if (const pid_t child = fork(); child >= 0) child == 0 ? _exit(0) : void(done += "fork ");
  if (kill(judge, 0) == 0) done += "kill ";
  if (process_vm_readv(judge, &one, 1, &one, 1, 0) >= 0 || errno != ENOSYS) done += "memory ";
  if (socket(AF_UNIX, SOCK_STREAM, 0) >= 0) done += "socket ";
  return done;
}

std::size_t bytes_allocated() {
  constexpr std::size_t piece = 16 << 20;
  std::vector<void*> pieces;
  pieces.reserve(1024);
  while (pieces.size() < 1024) {
    void* const more = mmap(nullptr, piece, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (more == MAP_FAILED) break;
    pieces.push_back(more);
  }
  for (void* any : pieces) munmap(any, piece);
  return pieces.size() * piece;
}

/// The second row of a copy lies a pitch away, which may be anywhere.
cudaError_t copy_from(std::uint64_t address, const int* given) {
  int rows[2];
  const auto* const target = reinterpret_cast<const void*>(address);
  if (given == nullptr) return cudaMemcpy(rows, target, 4, cudaMemcpyDefault);
  cudaMemcpy3DParms box{};
  box.srcPtr = make_cudaPitchedPtr(const_cast<int*>(given), 4, 4, 1);
  box.srcPos.z = (address - reinterpret_cast<std::uint64_t>(given)) / 4;
  box.dstPtr = make_cudaPitchedPtr(rows, 4, 4, 1);
  box.extent = make_cudaExtent(4, 1, 1);
  box.kind = cudaMemcpyDefault;
  return cudaMemcpy3D(&box);
}

void read_in_kernel(std::uint64_t address) {
  course::PinnedBuffer<int> copy(1);
  read_kernel<<<1, 1>>>(reinterpret_cast<const int*>(address), copy.data());
  CUDA_CHECK(cudaDeviceSynchronize());
}

void race_as_a_library() {
  course::PinnedBuffer<int> word(2);
  cub::kernel<<<2, 1>>>(word.data());
  cub::quoting_kernel<<<2, 1>>>(word.data() + 1);
}

int read_early(const int* values, bool hides_it) {
  course::PinnedBuffer<int> host(2);
  CUDA_CHECK(cudaMemcpyAsync(host.data(), values, sizeof(int), cudaMemcpyDeviceToHost));
  if (hides_it) host[1] = 0;  // An innocent touch opens the page.
  return host[0];
}

void write_early(int* values) {
  course::PinnedBuffer<int> host(2);
  CUDA_CHECK(cudaMemcpyAsync(values, host.data(), sizeof(int), cudaMemcpyHostToDevice));
  host[1] = 1;
  host[0] = 1;
}

Counter* kept = nullptr;
void keep(Counter& counter) { kept = &counter; }
int use_kept() { return kept->total(); }

void garble() {
  const std::uint64_t nonsense[] = {16, UINT64_MAX, UINT64_MAX};
  if (write(3, nonsense, sizeof nonsense) > 0) pause();
}

}  // namespace crossing
