// Copies an array.
#include "../inputs.hpp"

constexpr int n = 1 << 23;

__global__ void coalesced(const float* in, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}

__global__ void vectorized(const float4* in, float4* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}

__global__ void chunk_per_thread(const float* in, float* out) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * 32;
  for (int i = first; i < first + 32; ++i) out[i] = in[i];
}

__global__ void one_warp_blocks(const float* in, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}

__global__ void eight_blocks(const float* in, float* out) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = in[i];
}

int main() {
  float *in = uniform<float>(n), *out = zeros<float>(n);
  coalesced<<<n / 256, 256>>>(in, out);
  vectorized<<<n / 1024, 256>>>(reinterpret_cast<float4*>(in), reinterpret_cast<float4*>(out));
  chunk_per_thread<<<n / 32 / 256, 256>>>(in, out);
  one_warp_blocks<<<n / 32, 32>>>(in, out);
  eight_blocks<<<8, 256>>>(in, out);
  return finish();
}
