// Reverses each block's values, while spare shared memory limits how many blocks run at once.
#include "../inputs.hpp"

constexpr int n = 1 << 22, block_size = 128;

__device__ void reverse(const float* in, float* out) {
  extern __shared__ float staged[];
  const int i = blockIdx.x * block_size + threadIdx.x;
  staged[threadIdx.x] = in[i];
  __syncthreads();  // A thread reads another's value.
  out[i] = staged[block_size - 1 - threadIdx.x];
}

__global__ void shared_512_bytes(const float* in, float* out) { reverse(in, out); }

__global__ void shared_24_kilobytes(const float* in, float* out) { reverse(in, out); }

__global__ void shared_48_kilobytes(const float* in, float* out) { reverse(in, out); }

int main() {
  float *in = uniform<float>(n), *out = zeros<float>(n);
  shared_512_bytes<<<n / block_size, block_size, 512>>>(in, out);
  shared_24_kilobytes<<<n / block_size, block_size, 24 * 1024>>>(in, out);
  shared_48_kilobytes<<<n / block_size, block_size, 48 * 1024>>>(in, out);
  return finish();
}
