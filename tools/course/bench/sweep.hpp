/// @file
/// The part of a benchmark that times the same things at many sizes, to find where the GPU pays.
#pragma once

#include <string>
#include <vector>

#include "bench/benchmark.hpp"

namespace course::tool {

/// The rows of one name, from the smallest `n` up.
struct Curve {
  std::string name;
  std::string role;
  std::vector<Timing> points;
};

/// Where a version overtakes the baseline for good.
struct Crossover {
  std::string name;
  double n = 0;
  double milliseconds = 0;
};

/// The rows of `benchmark` that have an `n`, in the order in which their names first appear.
std::vector<Curve> curves_of(const Benchmark& benchmark);

/// For each version that starts behind the baseline and ends ahead, the last place where the two
/// cross. Between two sizes the lines are straight, on logarithmic axes.
std::vector<Crossover> crossovers_of(const std::vector<Curve>& curves);

/// A line for each size and a column for each curve, and then a sentence for each version.
std::string sweep_table(const std::vector<Curve>& curves);

}  // namespace course::tool
