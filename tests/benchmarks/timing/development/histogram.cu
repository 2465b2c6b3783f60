// Counts how often each byte occurs.
#include "../inputs.hpp"

constexpr int n = 1 << 23;

__global__ void global_atomics(const unsigned char* bytes, unsigned* bins) {
  atomicAdd(&bins[bytes[blockIdx.x * blockDim.x + threadIdx.x]], 1);
}

__device__ void privatize(const unsigned char* bytes, unsigned* bins) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();  // Every bin is zero before any thread counts.
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
    atomicAdd(&own[bytes[i]], 1);
  __syncthreads();  // Every count is in before the bins are read.
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void privatized(const unsigned char* bytes, unsigned* bins) { privatize(bytes, bins); }

__global__ void privatized_coarsened(const unsigned char* bytes, unsigned* bins) {
  privatize(bytes, bins);
}

int main() {
  unsigned char* bytes = uniform<unsigned char>(n, 256);
  unsigned* bins = zeros<unsigned>(256);
  global_atomics<<<n / 256, 256>>>(bytes, bins);
  privatized<<<n / 256, 256>>>(bytes, bins);
  privatized_coarsened<<<1024, 256>>>(bytes, bins);
  return finish();
}
