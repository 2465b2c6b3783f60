/// @file
/// The network on the CPU, in double precision, and how a device's answer is compared with it.
#pragma once

#include "app/volume.hpp"

namespace reduction {

/// How far a voxel of the network may be off, as a share of its value.
inline constexpr double tolerance = 1e-4;

/// The lab's job on the CPU.
namespace reference {

/// Returns the network at the voxel with the index `i`.
double network_at(const Volume& volume, int i);

}  // namespace reference

/// How a network compares with the reference.
struct Comparison {
  /// How bad its worst voxel is.
  enum class Verdict {
    right,      ///< It is within the tolerance.
    imprecise,  ///< It is not, but one long sum of floats can be that far off.
    wrong,      ///< Rounding cannot explain it.
  };
  Verdict verdict;   ///< Of the worst voxel.
  int checked;       ///< How many voxels were compared.
  std::string text;  ///< The worst one's place, value and error, and any advice.
};

/// Compares `net` with the reference: all of a small volume, and of a large one as many voxels,
/// evenly spread, as take about a second.
Comparison compare_with_reference(const Volume& volume, const std::vector<float>& net);

}  // namespace reduction
