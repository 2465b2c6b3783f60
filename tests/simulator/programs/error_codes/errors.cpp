// How errors are kept, named, and made to stick by a kernel's fault.
#include <cuda_runtime.h>

#include <cstdio>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

/// Has `fault()` launch its kernel, and tries each sort of call afterwards.
template <typename Fault>
void try_calls_after(Fault fault) {
  char* const device = device_bytes();
  char* const pinned = pinned_bytes();
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  TRY(cudaStreamCreate(&stream));
  TRY(cudaEventCreate(&event));
  TRY(launch(1, 1));
  fault();
  TRY(cudaDeviceSynchronize());
  TRY(cudaPeekAtLastError());
  TRY(cudaGetLastError());
  TRY(cudaDeviceSynchronize());

  void* pointer = nullptr;
  std::size_t bytes = 0;
  int number = 0;
  cudaDeviceProp card{};
  cudaPointerAttributes attributes{};
  TRY(launch(1, 1));
  TRY(cudaMalloc(&pointer, size));
  TRY(cudaMallocHost(&pointer, size));
  TRY(cudaMemcpy(pinned, device, size, cudaMemcpyDeviceToHost));
  TRY(cudaMemset(device, 0, size));
  TRY(cudaMemGetInfo(&bytes, &bytes));
  TRY(cudaPointerGetAttributes(&attributes, device));
  TRY(cudaEventRecord(event));
  TRY(cudaStreamQuery(stream));
  TRY(cudaStreamSynchronize(stream));
  TRY(cudaGetDeviceCount(&number));
  TRY(cudaGetDevice(&number));
  TRY(cudaSetDevice(0));
  TRY(cudaGetDeviceProperties(&card, 0));
  TRY(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
  TRY(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
  TRY(cudaRuntimeGetVersion(&number));
  TRY(cudaEventDestroy(event));
  TRY(cudaStreamDestroy(stream));
  TRY(cudaFreeHost(pinned));
  TRY(cudaFree(device));
  TRY(cudaFree(nullptr));
}

}  // namespace

GROUP(last_errors) {
  void* pointer = nullptr;
  TRY(cudaGetLastError());
  SHOW(cudaSetDevice(no_device));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaPeekAtLastError());
  SHOW(cudaMalloc(&pointer, huge));
  SHOW(launch(1, 1));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
}

GROUP(error_names) {
  for (const int code :
       {0,   1,   2,   3,   4,   9,   10,  12,  13,  16,  17,  18,  20,  21,  26,  27,  34,  35,
        36,  46,  52,  98,  100, 101, 200, 201, 209, 214, 215, 217, 218, 222, 304, 400, 401, 500,
        600, 700, 701, 702, 704, 705, 708, 709, 710, 712, 713, 714, 715, 716, 717, 718, 719, 720,
        800, 801, 803, 804, 900, 901, 902, 903, 904, 905, 906, 907, 909, 910, 912, 999}) {
    const auto error = static_cast<cudaError_t>(code);
    std::printf("%d: %s, %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
  }
}

GROUP(after_assert) { try_calls_after(launch_failing_assertion); }

GROUP(after_trap) {
  launch_trap();
  TRY(cudaStreamSynchronize(nullptr));
  TRY(cudaDeviceSynchronize());
}

GROUP(after_illegal_address) {
  try_calls_after([] { launch_store(nullptr); });
}

GROUP(after_misaligned_address) {
  char* const device = device_bytes();
  launch_store(device + 1);
  TRY(cudaMemcpy(pageable_bytes(), device, size, cudaMemcpyDeviceToHost));
  TRY(cudaDeviceSynchronize());
}

GROUP(reset_after_fault) {
  void* pointer = nullptr;
  launch_failing_assertion();
  TRY(cudaDeviceSynchronize());
  TRY(cudaDeviceReset());
  TRY(cudaMalloc(&pointer, size));
}

}  // namespace trial
