#include "app/bench_peers.hpp"

#include <course/device_buffer.hpp>

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>

namespace reduction {
namespace {

constexpr int baseline_threads = 1024;

/// A float would stop growing at 2^24 times the values.
__global__ void add_each_kernel(const float* values, std::size_t count, double* total) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) atomicAdd(total, values[i]);
}

__global__ void narrow_kernel(const double* total, float* sum) { *sum = *total; }

__global__ void __launch_bounds__(baseline_threads)
    baseline_kernel(Shape shape, const float* values, int first, float* net) {
  const int i = first + blockIdx.x;
  const auto coordinates_of = [&](unsigned index) {
    const unsigned row = index / shape.nx;
    return make_int3(index % shape.nx, row % shape.ny, row / shape.ny);
  };
  const int3 own = coordinates_of(i);
  float sum = 0;
  for (int j = threadIdx.x; j < voxel_count(shape); j += baseline_threads) {
    if (j == i || !(values[j] > 0)) continue;
    const int3 other = coordinates_of(j);
    const float across = (other.x - own.x) * shape.dx;
    const float up = (other.y - own.y) * shape.dy;
    const float deep = (other.z - own.z) * shape.dz;
    sum += values[j] / (across * across + up * up + deep * deep);
  }
  using BlockReduce = cub::BlockReduce<float, baseline_threads>;
  __shared__ BlockReduce::TempStorage storage;
  sum = BlockReduce(storage).Sum(sum);
  if (threadIdx.x == 0) net[i] = values[i] > 0 ? values[i] * sum : 0;
}

}  // namespace

void sum_by_atomics(const float* values, std::size_t count, float* parts, float* sum) {
  double* const total = reinterpret_cast<double*>(parts);
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(double)));
  add_each_kernel<<<count / 256 + 1, 256>>>(values, count, total);
  narrow_kernel<<<1, 1>>>(total, sum);
  CUDA_CHECK(cudaGetLastError());
}

void sum_by_cub(const float* values, std::size_t count, float* /*parts*/, float* sum) {
  static course::DeviceBuffer<char> scratch(1 << 20);  // CUB refuses it if it is ever too small.
  std::size_t bytes = scratch.bytes();
  CUDA_CHECK(cub::DeviceReduce::Sum(scratch.data(), bytes, values, sum, static_cast<int>(count)));
}

void network_baseline(const Shape& shape, const float* values, Rows rows, float* net) {
  baseline_kernel<<<rows.count * shape.nx, baseline_threads>>>(shape, values, rows.first * shape.nx,
                                                               net);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace reduction
