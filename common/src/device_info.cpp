#include <course/device_info.hpp>

#include <course/cuda_check.hpp>

namespace course {

DeviceInfo device_info() {
  int device = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  cudaDeviceProp properties{};
  CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
  const std::string name = properties.name;
  return {name, properties.multiProcessorCount, name == "CUDA Labs simulator"};
}

int multiprocessor_count() {
  int device = 0;
  int count = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
  return count;
}

}  // namespace course
