// CUB and Thrust. They share a file because reading their headers is most of the compiling.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // GCC misreads an empty member in CUB.

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <numeric>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

constexpr int count = 10007;  // Several tiles of each algorithm, and a partial one.

using Vector = thrust::device_vector<int>;

std::vector<int> to_host(const Vector& values) {
  std::vector<int> host(values.size());
  thrust::copy(values.begin(), values.end(), host.begin());
  return host;
}

/// Calls a device-wide algorithm twice: for the size of its scratch memory, and for the work.
template <typename Algorithm>
void run_with_scratch(Algorithm algorithm) {
  std::size_t bytes = 0;
  CUDA_CHECK(algorithm(nullptr, bytes));
  DeviceBuffer<char> scratch(bytes);
  CUDA_CHECK(algorithm(scratch.data(), bytes));
}

struct IsOdd {
  __host__ __device__ bool operator()(int value) const { return value % 2 == 1; }
};

}  // namespace

// Sums over whole warps, and scans over groups of five lanes, which go through shared memory.
__global__ void use_warps(int* sums, int* ranks) {
  using Reduce = cub::WarpReduce<int>;
  using Scan = cub::WarpScan<int, 5>;
  __shared__ Reduce::TempStorage for_sums[2];
  __shared__ Scan::TempStorage for_scan;
  const int sum = Reduce(for_sums[threadIdx.x / 32]).Sum(1, 20);
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
  if (threadIdx.x < 5) Scan(for_scan).ExclusiveSum(1, ranks[threadIdx.x]);
}

RIGHT(warp_collectives) {
  Ints sums(2), ranks(5);
  use_warps<<<1, 64>>>(sums.data(), ranks.data());
  return all_are(sums, 20) && holds(ranks, [](int i) { return i; });
}

// A block with a partial warp reduces some of its threads, then scans in the same storage.
template <cub::BlockReduceAlgorithm reduction, cub::BlockScanAlgorithm scan>
__global__ void use_block(int valid, int* out) {
  using Reduce = cub::BlockReduce<int, 65, reduction>;
  using Scan = cub::BlockScan<int, 65, scan>;
  __shared__ union {
    typename Reduce::TempStorage reduce;
    typename Scan::TempStorage scan_storage;
  } storage;
  const int sum = Reduce(storage.reduce).Sum(2, valid);
  __syncthreads();  // The storage is free again.
  Scan(storage.scan_storage).InclusiveSum(threadIdx.x == 0 ? sum : 1, out[threadIdx.x]);
}

RIGHT(block_collectives) {
  Ints by_warps(65), by_raking(65);
  use_block<cub::BLOCK_REDUCE_WARP_REDUCTIONS, cub::BLOCK_SCAN_WARP_SCANS>
      <<<1, 65>>>(40, by_warps.data());
  use_block<cub::BLOCK_REDUCE_RAKING, cub::BLOCK_SCAN_RAKING><<<1, 65>>>(40, by_raking.data());
  return holds(by_warps, [](int i) { return 80 + i; }) && download(by_raking) == download(by_warps);
}

// A block loads a partial tile, sorts it and stores it.
__global__ void sort_tile(int* values, int valid) {
  using Load = cub::BlockLoad<int, 64, 4, cub::BLOCK_LOAD_TRANSPOSE>;
  using Sort = cub::BlockRadixSort<int, 64, 4>;
  using Store = cub::BlockStore<int, 64, 4, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ Load::TempStorage for_load;
  __shared__ Sort::TempStorage for_sort;
  __shared__ Store::TempStorage for_store;
  int keys[4];
  Load(for_load).Load(values, keys, valid, INT_MAX);
  Sort(for_sort).Sort(keys);
  Store(for_store).Store(values, keys, valid);
}

RIGHT(block_sort) {
  std::vector<int> host = scattered(201, 1000);
  Ints values = upload(host);
  sort_tile<<<1, 64>>>(values.data(), 201);
  std::sort(host.begin(), host.end());
  return download(values) == host;
}

// A device-wide sum and a scan, whose blocks poll for each other's totals.
RIGHT(device_sum_and_scan) {
  Ints values = counting(count), total(1), sums(count);
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, values.data(), total.data(), count);
  });
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values.data(), sums.data(), count);
  });
  return element(total) == sum_below(count) && holds(sums, sum_below);
}

// A device-wide histogram.
RIGHT(device_histogram) {
  Ints values = counting(count), bins(10);
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, values.data(), bins.data(), 11, 0,
                                               10000, count);
  });
  return all_are(bins, 1000);
}

// Vectors are filled, combined, reduced and read an element at a time.
RIGHT(transform_and_reduce) {
  Vector numbers(count), twos(count, 2);
  thrust::sequence(numbers.begin(), numbers.end());
  thrust::transform(numbers.begin(), numbers.end(), twos.begin(), numbers.begin(),
                    thrust::multiplies<int>());
  return numbers[7] == 14 && thrust::reduce(numbers.begin(), numbers.end()) == 2 * sum_below(count);
}

// A scan in place.
RIGHT(scan_in_place) {
  std::vector<int> host = scattered(count, 10);
  Vector values = host;
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  std::partial_sum(host.begin(), host.end(), host.begin());
  return to_host(values) == host;
}

// A radix sort, and then the removal of repeats.
RIGHT(sort_and_unique) {
  std::vector<int> host = scattered(count, 3000);
  Vector values = host;
  thrust::sort(values.begin(), values.end());
  values.resize(thrust::unique(values.begin(), values.end()) - values.begin());
  std::sort(host.begin(), host.end());
  host.erase(std::unique(host.begin(), host.end()), host.end());
  return to_host(values) == host;
}

// A comparison of one's own makes the sort a merge sort.
struct ByLastDigit {
  __host__ __device__ bool operator()(int left, int right) const { return left % 10 < right % 10; }
};

RIGHT(sort_by_key) {
  std::vector<int> host = scattered(count, 3000);
  Vector keys = host, values = host;
  thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), ByLastDigit());
  std::stable_sort(host.begin(), host.end(), ByLastDigit());
  return to_host(values) == host;
}

// A selection into a vector with room to spare.
RIGHT(copy_if) {
  std::vector<int> host = scattered(count, 3000), expected;
  Vector values = host, kept(count);
  kept.resize(thrust::copy_if(values.begin(), values.end(), kept.begin(), IsOdd()) - kept.begin());
  std::copy_if(host.begin(), host.end(), std::back_inserter(expected), IsOdd());
  return to_host(kept) == expected;
}
