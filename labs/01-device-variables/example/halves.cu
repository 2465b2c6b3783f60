// A whole CUDA program. Run it with: ./course sim labs/01-device-variables/example/halves.cu

#include <course/cuda_check.hpp>

#include <cstdio>

// A kernel. Every thread of the launch runs it, and each finds its own i.
__global__ void halves_kernel(float* values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = i / 2.0f;
}

int main() {
  constexpr int count = 10;
  constexpr std::size_t bytes = count * sizeof(float);

  // 1. Allocate on the device.
  float* device_values = nullptr;
  CUDA_CHECK(cudaMalloc(&device_values, bytes));

  // 2. Launch 3 blocks of 4 threads, and ask whether the launch was accepted.
  halves_kernel<<<3, 4>>>(device_values, count);
  CUDA_CHECK(cudaGetLastError());

  // 3. Copy back: to where, from where, how many bytes, which way. This waits for the kernel.
  float values[count];
  CUDA_CHECK(cudaMemcpy(values, device_values, bytes, cudaMemcpyDeviceToHost));

  // 4. Free.
  CUDA_CHECK(cudaFree(device_values));

  for (const float value : values) std::printf("%g ", value);
  std::printf("\n");
}
