#include "accuracy.hpp"

#include <algorithm>
#include <cmath>

namespace course::timing {
namespace {

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void rank_pairs(const Set& set, Accuracy& accuracy) {
  for (const Comparison& faster : set.comparisons) {
    for (const Comparison& slower : set.comparisons) {
      if (slower.job != faster.job || slower.measured_us < distinct_factor * faster.measured_us)
        continue;
      ++accuracy.pairs;
      if (slower.estimated_us <= faster.estimated_us)
        accuracy.misranked.push_back({faster, slower});
    }
  }
}

}  // namespace

Accuracy accuracy_of(const std::vector<Set>& sets) {
  Accuracy accuracy;
  std::vector<double> errors;
  for (const Set& set : sets) {
    for (const Comparison& comparison : set.comparisons) {
      const double ratio = comparison.ratio();
      errors.push_back(std::abs(ratio - 1));
      if (std::max(ratio, 1 / ratio) <= close_factor) ++accuracy.close;
    }
    rank_pairs(set, accuracy);
  }
  accuracy.count = errors.size();
  accuracy.median_error = median_of(errors);
  return accuracy;
}

}  // namespace course::timing
