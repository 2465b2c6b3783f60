// Streams, events and host callbacks. A destroyed handle may crash the real runtime, so none is
// used.
#include <cuda_runtime.h>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

void count_call(void* calls) { ++*static_cast<int*>(calls); }

void keep_status(cudaStream_t /*stream*/, cudaError_t status, void* kept) {
  *static_cast<cudaError_t*>(kept) = status;
}

void allocate_in_callback(void* status) {
  void* pointer = nullptr;
  *static_cast<cudaError_t*>(status) = cudaMalloc(&pointer, size);
}

}  // namespace

GROUP(streams) {
  cudaStream_t stream = nullptr;
  unsigned flags = no_flag;
  int priority = 1;
  int least = 0;
  int greatest = 0;
  TRY(cudaStreamCreate(&stream));
  TRY(cudaStreamGetFlags(stream, &flags));
  SHOW(flags);
  TRY(cudaStreamGetPriority(stream, &priority));
  SHOW(priority);
  TRY(cudaStreamQuery(stream));
  TRY(cudaStreamDestroy(stream));
  TRY(cudaStreamCreateWithFlags(&stream, no_flag));
  TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  TRY(cudaStreamGetFlags(stream, &flags));
  SHOW(flags);
  TRY(cudaStreamGetFlags(stream, nullptr));
  TRY(cudaStreamGetPriority(stream, nullptr));
  TRY(cudaStreamGetFlags(nullptr, &flags));
  SHOW(flags);

  TRY(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  SHOW(least);
  TRY(cudaDeviceGetStreamPriorityRange(nullptr, nullptr));
  TRY(cudaStreamCreateWithPriority(&stream, no_flag, 0));
  TRY(cudaStreamCreateWithPriority(&stream, cudaStreamDefault, -100));
  TRY(cudaStreamGetPriority(stream, &priority));
  SHOW(priority == greatest);
  TRY(cudaStreamCreateWithPriority(&stream, cudaStreamDefault, 100));
  TRY(cudaStreamGetPriority(stream, &priority));
  SHOW(priority == least);

  TRY(cudaStreamSynchronize(nullptr));
  TRY(cudaStreamSynchronize(cudaStreamLegacy));
  TRY(cudaStreamSynchronize(cudaStreamPerThread));
  TRY(cudaLaunchKernel(plain_kernel, 1, 1, nullptr, 0, cudaStreamPerThread));
  TRY(cudaStreamDestroy(nullptr));
  TRY(cudaStreamDestroy(cudaStreamLegacy));
  TRY(cudaStreamDestroy(cudaStreamPerThread));

  int calls = 0;
  cudaError_t given = cudaErrorUnknown;
  cudaError_t inside = cudaErrorUnknown;
  TRY(cudaLaunchHostFunc(stream, count_call, &calls));
  TRY(cudaStreamAddCallback(stream, keep_status, &given, 0));
  TRY(cudaStreamAddCallback(stream, keep_status, &given, 1));
  TRY(cudaStreamAddCallback(stream, nullptr, nullptr, 0));
  TRY(cudaStreamSynchronize(stream));
  SHOW(calls);
  SHOW(given);
  TRY(cudaStreamCreate(nullptr));
  TRY(cudaLaunchHostFunc(stream, allocate_in_callback, &inside));
  TRY(cudaStreamSynchronize(stream));
  SHOW(inside);
}

GROUP(events) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEvent_t untimed = nullptr;
  float milliseconds = -1;
  TRY(cudaEventCreate(&start));
  TRY(cudaEventCreateWithFlags(&stop, no_flag));
  TRY(cudaEventCreateWithFlags(&stop, cudaEventInterprocess));
  TRY(cudaEventCreateWithFlags(&stop, cudaEventBlockingSync));
  TRY(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));

  TRY(cudaEventQuery(start));
  TRY(cudaEventSynchronize(start));
  TRY(cudaStreamWaitEvent(nullptr, start, 0));
  TRY(cudaEventElapsedTime(&milliseconds, start, stop));
  TRY(cudaEventRecord(start));
  TRY(cudaEventSynchronize(start));
  TRY(cudaEventElapsedTime(&milliseconds, start, stop));
  TRY(cudaEventElapsedTime(&milliseconds, start, start));
  SHOW(milliseconds == 0);

  TRY(launch(100, 32));
  TRY(cudaEventRecordWithFlags(stop, nullptr, no_flag));
  TRY(cudaEventRecordWithFlags(stop, nullptr, cudaEventRecordDefault));
  TRY(cudaEventRecord(untimed));
  TRY(cudaStreamWaitEvent(nullptr, untimed, no_flag));
  TRY(cudaEventSynchronize(untimed));
  TRY(cudaEventQuery(stop));
  TRY(cudaEventElapsedTime(&milliseconds, start, stop));
  SHOW(milliseconds > 0);
  TRY(cudaEventElapsedTime(&milliseconds, stop, start));
  SHOW(milliseconds < 0);
  TRY(cudaEventElapsedTime(&milliseconds, start, untimed));
  TRY(cudaEventElapsedTime(nullptr, start, stop));
  TRY(cudaEventDestroy(stop));

  TRY(cudaEventElapsedTime(&milliseconds, start, nullptr));
  TRY(cudaEventRecord(nullptr));
  TRY(cudaEventQuery(nullptr));
  TRY(cudaEventSynchronize(nullptr));
  TRY(cudaStreamWaitEvent(nullptr, nullptr, 0));
  TRY(cudaEventDestroy(nullptr));
  TRY(cudaEventCreate(nullptr));
}

}  // namespace trial
