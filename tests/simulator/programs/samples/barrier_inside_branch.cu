// kind: barrier-divergence|shared-race
// The __syncthreads of each round sits inside the branch, so the idle threads skip it and wait at a different barrier.
#include <cuda_runtime.h>
#include <stdio.h>
const int N = 128;
__global__ void sum_for_all(int *out) {
  __shared__ int part[N];
  int t = threadIdx.x;
  part[t] = t + 1;
  __syncthreads();
  for (int half = N / 2; half > 0; half /= 2) {
#ifdef FIXED
    if (t < half) part[t] += part[t + half];
    __syncthreads();
#else
    if (t < half) {
      part[t] += part[t + half];
      __syncthreads();  // FAULT
    }
#endif
  }
  __syncthreads();
  out[t] = part[0];
}
int main() {
  int *out, h[N] = {}, wrong = 0;
  cudaMalloc(&out, sizeof h);
  sum_for_all<<<1, N>>>(out);
  cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int i = 0; i < N; i++) wrong += h[i] != N * (N + 1) / 2;
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
