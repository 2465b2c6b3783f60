#include "kernel_checks.hpp"

#include "harness/verdict.hpp"

#include <fmt/format.h>

namespace device_variables {

void expect_a_launch(const CourseSimCounts& counts) {
  if (!harness::on_simulator() || harness::has_failed() || counts.launches > 0) return;
  harness::fail(
      "no kernel was launched\nA launch looks like kernel<<<blocks, threads>>>(arguments).");
}

void expect_kernel_wrote(std::size_t count, const CourseSimCounts& counts) {
  constexpr std::size_t most_values_a_thread = 16;  // Room for a loop over the grid.
  constexpr std::size_t most_bytes_sent = 64;       // Room for the arguments, but not the values.
  if (!harness::on_simulator() || harness::has_failed()) return;
  if (counts.stored_bytes < count * sizeof(int) || counts.bytes_to_device > most_bytes_sent) {
    harness::fail(fmt::format(
        "bytes written by a kernel: yours {}, needed {}; bytes sent to the device: yours {}, "
        "needed at most {}\nA kernel must work the values out, not the CPU.",
        counts.stored_bytes, count * sizeof(int), counts.bytes_to_device, most_bytes_sent));
  } else if (counts.threads < count / most_values_a_thread) {
    harness::fail(fmt::format("threads: yours {}, needed at least {}\nGive each value a thread.",
                              counts.threads, count / most_values_a_thread));
  }
}

}  // namespace device_variables
