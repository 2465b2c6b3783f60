// How the tuned stepper loads its rows: well ahead of their use, into a ring in shared memory.
#pragma once

#include "tuned/stage.cuh"

namespace gray_scott::tuned {

/// A lane's share of the rows that its warp has loaded recently, and of those that it needs soon.
/// The rows are numbered from 0, in the order in which they are loaded. A lane reads only what it
/// loaded itself, so the ring needs no barrier.
class Ring {
 public:
  static constexpr int size = 16;  ///< The number of rows. A new row replaces the oldest one.
  static constexpr int ahead = 7;  ///< So many rows are on their way at any time.

  /// A warp's row has its values of u, and then those of v.
  static constexpr int field_bytes = warp_size * sizeof(Values), row_bytes = 2 * field_bytes;
  static constexpr int bytes_per_warp = size * row_bytes;

  /// Starts to load from `row` downwards, and goes no further than `last_row`. No result depends
  /// on the rows beyond the border, so the nearest row of the border stands in for them.
  __device__ Ring(const Grid& grid, Fields from, int row, int last_row, int column)
      : pitch_(grid.pitch()), row_(row), last_row_(min(last_row, grid.rows)) {
    const std::size_t first = grid.index(min(max(row, -1), grid.rows), column);
    next_ = {from.u + first, from.v + first};
#pragma unroll
    for (int number = 0; number < ahead - 1; ++number) request(number);
  }

  /// No copy may still be on its way when another block gets the shared memory.
  __device__ ~Ring() { wait<0>(); }

  /// Requests one more row, and returns row `number` once it has arrived. Take the rows in order.
  __device__ Cells take(int number) {
    request(number + ahead - 1);
    wait<ahead - 1>();
    return at(place_of(number));
  }

  /// Returns where the lane's part of a row is, in bytes from the start of shared memory.
  static __device__ int place_of(unsigned number) {
    return threadIdx.y * bytes_per_warp + threadIdx.x * sizeof(Values) + number % size * row_bytes;
  }

  /// Returns a row again. It must be one of the last `size - ahead + 1` rows that were taken.
  static __device__ Cells at(int place) {
    return {values_at(place), values_at(place + field_bytes)};
  }

 private:
  static __device__ Values& values_at(int place) {
    extern __shared__ Values rings[];
    return *reinterpret_cast<Values*>(reinterpret_cast<char*>(rings) + place);
  }

  /// From compute capability 8.0, the copy needs no register, and the thread does not wait for it.
  static __device__ void copy(Values& target, const float* source) {
#if __CUDA_ARCH__ >= 800
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(&target));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(source)
                 : "memory");
#else
    target = *reinterpret_cast<const Values*>(source);
#endif
  }

  /// Waits for all requests but the latest `pending`.
  template <int pending>
  static __device__ void wait() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory");
#endif
  }

  __device__ void request(int number) {
    copy(values_at(place_of(number)), next_.u);
    copy(values_at(place_of(number) + field_bytes), next_.v);
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;");
#endif
    ++row_;
    const int distance = unsigned(row_) <= last_row_ ? pitch_ : 0;  // A negative row wraps around.
    next_.u += distance;
    next_.v += distance;
  }

  Fields next_{};  ///< Where the next request loads from.
  int pitch_;
  int row_;  ///< The row of the grid that the next request is for.
  unsigned last_row_;
};

}  // namespace gray_scott::tuned
