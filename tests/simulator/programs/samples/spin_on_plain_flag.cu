// kind: global-race|deadlock
// One block waits for another through an ordinary int, which the compiler may load only once and which orders nothing.
#include <cuda_runtime.h>
#include <stdio.h>
#include <cuda/atomic>
__device__ int ready, payload;
__global__ void hand_over(int *out) {
#ifdef FIXED
  cuda::atomic_ref<int, cuda::thread_scope_device> flag(ready);
  if (blockIdx.x == 0) {
    payload = 42;
    flag.store(1, cuda::memory_order_release);
  } else {
    while (flag.load(cuda::memory_order_acquire) == 0) {}
    *out = payload;
  }
#else
  if (blockIdx.x == 0) {
    payload = 42;  // FAULT
    ready = 1;  // FAULT
  } else {
    while (ready == 0) {}  // FAULT
    *out = payload;  // FAULT
  }
#endif
}
int main() {
  int *out, got = 0;
  cudaMalloc(&out, sizeof(int));
  void *args[] = {&out};
  if (cudaLaunchCooperativeKernel((void *)hand_over, 2, 1, args) != cudaSuccess) return 1;
  cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
  cudaFree(out);
  printf("got %d, want 42\n", got);
  return got != 42;
}
