/// @file
/// Runs a few lines of PTX on the simulator's core, with no nvcc and no runtime.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course_simulator.h"
#include "execution/scheduler.hpp"

/// The kernel gets a buffer of `words` zeros. Before its body runs, `%out` is the buffer, `%id` the
/// thread's x index in the grid and `%mine` its word there. `%p0`, `%h0` (16 bits), `%r0`, `%f0`,
/// `%d0` (64 bits) and up are declared. The body is at line 10 of `test.cu`.
class PtxMachine : private sim::FaultSink {
 public:
  sim::Shape shape{{1, 1, 1}, {32, 1, 1}};
  sim::Schedule schedule{{}, 1'000'000};
  std::size_t words = 32;
  std::vector<std::uint32_t> input;  ///< What the buffer starts with, if not zeros.
  std::string declarations;          ///< What goes before the kernel.
  bool has_all_checks = false;       ///< Otherwise only addresses are checked.

  std::vector<sim::Fault> faults;
  CourseSimCounts counts{};

  /// The whole text that is run.
  [[nodiscard]] std::string module_for(const std::string& body) const;

  /// Returns the buffer afterwards.
  std::vector<std::uint32_t> run(const std::string& body);

 private:
  void report(const sim::Fault& fault) override { faults.push_back(fault); }
};
