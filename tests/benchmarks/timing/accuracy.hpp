/// @file
/// How well estimates agree with measurements.
#pragma once

#include <cstddef>
#include <vector>

#include "sets.hpp"

namespace course::timing {

/// An estimate is close if it is within this factor of the measurement.
inline constexpr double close_factor = 1.5;

/// Two versions of a job have an order to get right if their real times differ by this factor.
inline constexpr double distinct_factor = 1.3;

struct RankedPair {
  Comparison faster;  ///< On the real card.
  Comparison slower;
};

struct Accuracy {
  std::size_t count = 0;
  double median_error = 0;  ///< Of |estimated / measured - 1|.
  std::size_t close = 0;
  std::size_t pairs = 0;
  std::vector<RankedPair> misranked{};  ///< Equal estimates are misranked too.
};

/// `sets` must hold at least one comparison. Pairs are formed only within a set.
Accuracy accuracy_of(const std::vector<Set>& sets);

/// An SVG plot of estimates against measurements. `sets` must hold at least one comparison.
std::string scatter_plot(const std::vector<Set>& sets, const std::string& card);

}  // namespace course::timing
