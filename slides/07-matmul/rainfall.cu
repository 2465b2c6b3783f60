// One warp works on a table of rainfall, with 16 towns and 16 days. It calculates running totals on
// the tensor cores, and shows which elements ldmatrix gives to each lane.

#include <course/cuda_check.hpp>
#include <course/transfers.hpp>

#include <cuda_fp16.h>
#include <mma.h>

#include <cstdio>
#include <cstring>
#include <vector>

constexpr int side = 16;

// [wmma]
namespace wmma = nvcuda::wmma;

// `up_to[p][day]` is 1 if p <= day, and 0 otherwise. One warp does everything.
__global__ void running_totals(const __half* rain, const __half* up_to, float* totals) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0F);
  wmma::load_matrix_sync(left, rain, 16);  // The rows are 16 elements apart.
  wmma::load_matrix_sync(right, up_to, 16);
  wmma::mma_sync(sums, left, right, sums);  // sums = left * right + sums
  wmma::store_matrix_sync(totals, sums, 16, wmma::mem_row_major);
}
// [wmma]

// [ldmatrix]
__device__ unsigned load_quarter(const __half* row) {  // It has 8 by 8 halves.
  const unsigned address = __cvta_generic_to_shared(row);
  unsigned pair;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
               : "=r"(pair)    // %0 is an output, in a 32-bit register.
               : "r"(address)  // %1 is an input.
               : "memory");
  return pair;
}
// [ldmatrix]

/// Writes the two halves that each lane receives from the first 8 towns and days.
__global__ void deal_corner(const __half* rain, unsigned* pairs) {
  __shared__ __align__(16) __half corner[8][8];
  const int lane = threadIdx.x;
  for (int i = lane; i < 64; i += 32) corner[i / 8][i % 8] = rain[i / 8 * side + i % 8];
  __syncwarp();  // ldmatrix reads what other lanes wrote.
  pairs[lane] = load_quarter(corner[lane % 8]);
}

int main() {
  std::vector<__half> rain(side * side);
  std::vector<__half> up_to(side * side);
  for (int row = 0; row < side; ++row) {
    for (int day = 0; day < side; ++day) {
      rain[row * side + day] = 10 * row + day;
      up_to[row * side + day] = row <= day ? 1 : 0;
    }
  }
  const auto device_rain = course::to_device(rain);
  const auto device_up_to = course::to_device(up_to);
  course::DeviceBuffer<float> totals(side * side);
  running_totals<<<1, 32>>>(device_rain.data(), device_up_to.data(), totals.data());
  CUDA_CHECK(cudaGetLastError());
  course::DeviceBuffer<unsigned> pairs(32);
  deal_corner<<<1, 32>>>(device_rain.data(), pairs.data());
  CUDA_CHECK(cudaGetLastError());

  const float total = course::to_host(totals)[side + 2];
  const unsigned pair = course::to_host(pairs)[6];
  __half halves[2];
  std::memcpy(static_cast<void*>(halves), &pair, sizeof pair);
  const float first = halves[0], second = halves[1];
  std::printf("Town 1 had %g mm up to day 2. Lane 6 received %g and %g.\n", total, first, second);
  return total == 10 + 11 + 12 && first == 14 && second == 15 ? 0 : 1;
}
