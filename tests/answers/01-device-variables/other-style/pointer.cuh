#include "device_variables.hpp"

#include <course/cuda_check.hpp>

__device__ const int* current = nullptr;

__global__ void point_at(const int* buffer) { current = buffer; }

int* device_variables::bind_buffer(ValueWriter write_values) {
  int *on_device, *on_host;
  CUDA_CHECK(cudaMalloc((void**)&on_device, 512));
  point_at<<<1, 1>>>(on_device);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaHostAlloc((void**)&on_host, 512, cudaHostAllocDefault));
  write_values(on_host);
  CUDA_CHECK(cudaMemcpyAsync(on_device, on_host, 512, cudaMemcpyDefault));
  CUDA_CHECK(cudaStreamSynchronize(0));
  CUDA_CHECK(cudaFreeHost(on_host));
  return on_device;
}

__device__ inline int device_variables::buffer_entry(int index) { return *(current + index); }
