// The way to global memory: the caches' sizes, and each level's latency and bandwidth.
#include <course/pinned_buffer.hpp>

#include <algorithm>
#include <cmath>

#include "measurements.hpp"

namespace card {
namespace {

constexpr std::size_t line_bytes = 128;
constexpr int memory_batch = 8;

struct alignas(line_bytes) Link {
  const Link* next;
};

__global__ void make_ring(Link* links, std::size_t count) {
  constexpr std::size_t jump = 8191;  // A prime, so the ring passes through every link.
  for (std::size_t i = threadIdx.x; i < count; i += blockDim.x) {
    links[i].next = &links[(i + jump) % count];
  }
}

/// Goes on from where the last launch stopped, so that a large ring is never found in a cache.
__global__ void chase(const Link** position, int rounds) {
  const Link* at = position[threadIdx.x];
#pragma unroll memory_batch
  for (int round = 0; round < rounds; ++round) {
    asm("ld.global.u64 %0, [%0];" : "+l"(at));
  }
  position[threadIdx.x] = at;
}

/// With several `lanes`, each round waits for the slowest of them.
double latency_within(const Stopwatch& watch, Link* links, std::size_t bytes, int rounds,
                      unsigned lanes = 1) {
  std::vector<const Link*> starts(lanes);
  for (unsigned lane = 0; lane < lanes; ++lane)
    starts[lane] = links + bytes / line_bytes / lanes * lane;
  course::DeviceBuffer<const Link*> position(lanes);
  position.copy_from(starts.data());
  make_ring<<<1, 1024>>>(links, bytes / line_bytes);
  return watch.cycles_per_round(rounds,
                                [&](int count) { chase<<<1, lanes>>>(position.data(), count); });
}

/// The size, between `fits` and `spills`, at which `cost` is half way from the one's to the
/// other's.
template <typename Cost>
double capacity_by(Cost cost, std::size_t fits, std::size_t spills) {
  const double half_way = (cost(fits) + cost(spills)) / 2;
  while (spills - fits > fits / 50) {
    const std::size_t middle = (fits + spills) / 2 / 1024 * 1024;
    (cost(middle) < half_way ? fits : spills) = middle;
  }
  return static_cast<double>(fits);
}

/// Each group of `lanes` lanes reads or writes the start of a random line, among `lines`.
template <bool writes>
__global__ void scatter(unsigned* words, unsigned lines, int lanes, int rounds) {
  unsigned random = (blockIdx.x * blockDim.x + threadIdx.x) / lanes * 2654435761u;
  unsigned bits = 0;
#pragma unroll memory_batch
  for (int round = 0; round < rounds; ++round) {
    random = random * 1664525 + 1013904223;
    unsigned* const word = words + __umulhi(random, lines) * 32 + threadIdx.x % lanes;
    if (writes) {
      *word = 0;
    } else {
      bits ^= __ldcg(word);
    }
  }
  if (bits != 0) *words = bits;
}

/// Reads `count` values once. `shift` changes which multiprocessor reads which.
__global__ void read_all(uint4* values, std::size_t count, int shift) {
  unsigned bits = 0;
#pragma unroll 4
  for (std::size_t i = (blockIdx.x + shift) % gridDim.x * blockDim.x + threadIdx.x; i < count;
       i += gridDim.x * blockDim.x) {
    const uint4 value = __ldcg(values + i);
    bits |= value.x | value.y | value.z | value.w;
  }
  if (bits != 0) values->x = bits;
}

/// Goes round and round the same values, past the L1 cache. `count` is a power of two.
__global__ void reread(uint4* values, unsigned count, int rounds) {
  unsigned bits = 0;
#pragma unroll memory_batch
  for (int round = 0; round < rounds; ++round) {
    const unsigned i = (round * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
    const uint4 value = __ldcg(values + (i & (count - 1)));
    bits |= value.x | value.y | value.z | value.w;
  }
  if (bits != 0) values->x = bits;
}

__global__ void copy(const uint4* from, uint4* to) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  to[i] = from[i];
}

/// Every warp has one load under way at a time. The words are zeros, which the compiler cannot
/// know.
__global__ void stream_one_at_a_time(unsigned* words, int rounds) {
  std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) i += gridDim.x * blockDim.x + words[i];
  if (i == 0) *words = 1;
}

}  // namespace

Constants measure_latencies(const Stopwatch& watch) {
  Link* const links = watch.zeros<Link>();
  const auto in_l1 = [&](std::size_t bytes) { return latency_within(watch, links, bytes, 8192); };
  constexpr std::size_t pinned_bytes = 16 << 20;
  course::PinnedBuffer<Link> pinned(pinned_bytes / line_bytes);
  const auto in_dram = [&](unsigned lanes) {
    return latency_within(watch, links, Stopwatch::scratch_bytes, 4096, lanes);
  };
  // The longest of 8 exponential waits is longer than their mean by 1/2 + 1/3 + ... + 1/8 of it.
  constexpr double longest_of_8 = 1.718;
  const double dram_latency = in_dram(1);
  return {{"l1_latency", in_l1(8 << 10)},
          {"l1_bytes", capacity_by(in_l1, 8 << 10, 768 << 10)},
          {"l2_latency", in_l1(768 << 10)},
          {"dram_latency", dram_latency},
          {"dram_latency_spread", (in_dram(8) - dram_latency) / longest_of_8},
          {"host_latency", latency_within(watch, pinned.data(), pinned_bytes, 512)}};
}

Constants measure_l2(const Stopwatch& watch) {
  uint4* const values = watch.zeros<uint4>();
  const int grid = watch.full_grid();
  const std::size_t fits = watch.device.l2CacheSize / 4;
  // One block of 32 warps is limited by its multiprocessor's port, and a full grid by the cache.
  const auto cycles_per_line = [&](auto kernel, int lanes, bool is_alone) {
    const int blocks = is_alone ? 1 : grid, threads = is_alone ? 1024 : Stopwatch::block_size;
    const double cycles = watch.cycles_per_round(256, [&](int rounds) {
      kernel<<<blocks, threads>>>(&values->x, fits / line_bytes, lanes, rounds);
    });
    return cycles / (blocks * threads / lanes);
  };
  const unsigned count = 1U << static_cast<int>(std::log2(fits / sizeof(uint4)));
  const auto bytes_per_cycle = [&](int blocks, int threads) {
    return blocks * threads * sizeof(uint4) / watch.cycles_per_round(256, [&](int rounds) {
      reread<<<blocks, threads>>>(values, count, rounds);
    });
  };
  int shift = 0;
  const auto cost_per_byte = [&](std::size_t bytes) {
    const auto read = [&](int rounds) {
      for (int round = 0; round < rounds; ++round) {
        read_all<<<grid, Stopwatch::block_size>>>(values, bytes / sizeof(uint4), shift += 37);
      }
    };
    const double idle = watch.cycles_per_round(8, [&](int rounds) {
      for (int round = 0; round < rounds; ++round)
        read_all<<<grid, Stopwatch::block_size>>>(values, 0, 0);
    });
    return (watch.cycles_per_round(8, read) - idle) / bytes;
  };
  return {{"l2_bytes", capacity_by(cost_per_byte, fits, 16 * fits)},
          {"port_request_interval", cycles_per_line(scatter<false>, 1, true)},
          {"port_bytes_per_cycle", bytes_per_cycle(1, 1024)},
          {"l2_read_interval", cycles_per_line(scatter<false>, 1, false)},
          {"l2_bytes_per_cycle", bytes_per_cycle(grid, Stopwatch::block_size)},
          {"l2_write_interval", cycles_per_line(scatter<true>, 8, false)},
          {"l2_write_sector_interval", cycles_per_line(scatter<true>, 32, false) / 4}};
}

Constants measure_dram(const Stopwatch& watch) {
  uint4* const values = watch.zeros<uint4>();
  constexpr int threads = Stopwatch::block_size;
  constexpr std::size_t half = Stopwatch::scratch_bytes / sizeof(uint4) / 2;
  const auto copy_some = [&](int blocks) { copy<<<blocks, threads>>>(values, values + half); };
  const double bytes_per_cycle =
      2 * threads * sizeof(uint4) / watch.cycles_per_round(half / threads / 2, copy_some);

  const int grid = watch.full_grid();
  const double cycles_per_lone_sector = watch.cycles_per_round(32, [&](int rounds) {
    scatter<false><<<grid, threads>>>(&values->x, Stopwatch::scratch_bytes / line_bytes, 1, rounds);
  }) / (grid * threads);

  // In a queue that is busy for a share u of the time, the wait grows as u / (1 - u).
  const auto round_trip = [&](int blocks) {
    const int rounds = Stopwatch::scratch_bytes / sizeof(unsigned) / (blocks * threads) / 2;
    return watch.cycles_per_round(
        rounds, [&](int count) { stream_one_at_a_time<<<blocks, threads>>>(&values->x, count); });
  };
  const auto crowding = [&](int blocks, double cycles) {
    const double busy =
        std::min(0.95, blocks * threads * sizeof(unsigned) / cycles / bytes_per_cycle);
    return busy / (1 - busy);
  };
  const int few = watch.device.multiProcessorCount;
  const double light = round_trip(few), heavy = round_trip(grid);
  return {{"dram_bytes_per_cycle", bytes_per_cycle},
          {"dram_least_bytes", cycles_per_lone_sector * bytes_per_cycle},
          {"dram_queue_latency", (heavy - light) / (crowding(grid, heavy) - crowding(few, light))}};
}

}  // namespace card
