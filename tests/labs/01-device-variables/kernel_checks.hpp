/// @file
/// What the tests of the tasks with kernels share.
#pragma once

#include "harness/test.hpp"

namespace device_variables {

/// Counts on either side of a warp and of the usual blocks, with 0 and a prime. The last needs more
/// blocks than a block can have threads, which shows a launch that has the two swapped.
inline constexpr int awkward_counts[] = {1000, 1, 0, 31, 33, 255, 257, 1023, 1025, 20011, 270'001};

/// Fails if `counts` show no launch. On a GPU it does nothing.
inline void expect_a_launch(const CourseSimCounts& counts) {
  harness::expect_on_simulator(
      counts.launches > 0,
      "no kernel was launched\nA launch looks like kernel<<<blocks, threads>>>(arguments).");
}

/// Fails unless `counts` show that many threads wrote `count` ints. On a GPU it does nothing.
inline void expect_kernel_wrote(std::size_t count, const CourseSimCounts& counts) {
  constexpr std::size_t most_values_a_thread = 16;  // Room for a loop over the grid.
  constexpr std::size_t most_bytes_sent = 64;       // Room for the arguments, but not the values.
  harness::expect_on_simulator(
      counts.stored_bytes >= count * sizeof(int) && counts.bytes_to_device <= most_bytes_sent,
      fmt::format(
          "bytes written by a kernel: yours {}, needed {}; bytes sent to the device: yours {}, "
          "needed at most {}\nA kernel must work the values out, not the CPU.",
          counts.stored_bytes, count * sizeof(int), counts.bytes_to_device, most_bytes_sent));
  harness::expect_on_simulator(
      counts.threads >= count / most_values_a_thread,
      fmt::format("threads: yours {}, needed at least {}\nGive each value a thread.",
                  counts.threads, count / most_values_a_thread));
  const std::uint64_t most_written = counts.busiest_thread_stored_bytes / sizeof(int);
  harness::expect_on_simulator(
      most_written <= 2 * most_values_a_thread,  // One thread may also take what is left over.
      fmt::format(
          "one thread wrote {} values, while others had little to do\nGive each value a thread.",
          most_written));
}

}  // namespace device_variables
