#include "app/bench_limits.hpp"
#include "app/reference.hpp"

#include <course/benchmark.hpp>
#include <course/device_buffer.hpp>
#include <course/device_info.hpp>

namespace julia {
namespace {

constexpr int operations_a_step = 4;
constexpr int block_size = 256;
constexpr int chains = 8;  // Independent sums, so that no multiply-add waits for the last one.
constexpr int chain_length = 4096;

/// Does next to nothing but `chains * chain_length` fused multiply-adds a thread.
__global__ void multiply_add_kernel(float factor, float* results) {
  float values[chains];
  for (int i = 0; i < chains; ++i) values[i] = threadIdx.x + i;
#pragma unroll 64
  for (int round = 0; round < chain_length; ++round) {
    for (float& value : values) value = fmaf(value, factor, 1.0f);
  }
  float sum = 0;
  for (const float value : values) sum += value;
  results[blockIdx.x * block_size + threadIdx.x] = sum;  // Unused work would be optimised away.
}

double operations_a_millisecond() {
  const int blocks = 64 * course::device_info().multiprocessors;
  course::DeviceBuffer<float> results(static_cast<std::size_t>(blocks) * block_size);
  const float ms = course::median_ms([&] {
    multiply_add_kernel<<<blocks, block_size>>>(0.5f, results.data());
    CUDA_CHECK(cudaGetLastError());
  });
  return static_cast<double>(results.size()) * chains * chain_length / ms;
}

}  // namespace

double arithmetic_limit_ms(const View& view) {
  return operations_a_step * reference::total_steps(view, 1024) / operations_a_millisecond();
}

double memory_limit_ms(const View& view, Rgba* device_image) {
  const std::size_t bytes = pixel_count(view) * sizeof(Rgba);
  return course::median_ms([&] { CUDA_CHECK(cudaMemsetAsync(device_image, 0xff, bytes)); });
}

}  // namespace julia
