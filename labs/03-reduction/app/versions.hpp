/// @file
/// The tasks that can add up an array, and those that can work out a network.
#pragma once

#include "reduction.hpp"

#include <array>

namespace reduction {

/// One way to add up.
struct SumVersion {
  const char* name;  ///< What the benchmark calls it.
  Sum sum;           ///< The function that does it.
};

/// One way to work out a network.
struct NetworkVersion {
  const char* name;  ///< What `--task` and the benchmark call it.
  Network network;   ///< The function that does it.
  /// Roughly how many pairs of voxels the simulator gets through in a second.
  double simulated_pairs_a_second = 0;
};

/// Is sum_by_tree(), with blocks of 256 threads.
inline void sum_by_tree_of_256(const float* values, std::size_t count, float* parts, float* sum) {
  sum_by_tree(values, count, 256, parts, sum);
}

/// The student's sums, in the order of their tasks.
inline constexpr std::array<SumVersion, 2> sum_versions{
    {{"tree", sum_by_tree_of_256}, {"shuffles", sum_by_shuffles}}};

/// The student's networks, in the order of their tasks.
inline constexpr std::array<NetworkVersion, 3> network_versions{
    {{"by-thread", network_by_thread, 1e8},
     {"by-block", network_by_block, 4e7},
     {"fast", network_fast, 3e8}}};

}  // namespace reduction
