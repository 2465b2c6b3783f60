/// @file
/// What to try next: the waste in a kernel, the remedies for its limits, and the choice among them.
#pragma once

#include "profile/profile.hpp"

namespace course::tool {

struct Waste {
  std::string finding;
  std::string remedy;
  Strings causes;  ///< The bounds and causes of the model's that it makes worse.
};

/// At most one each for scattered accesses, bank conflicts and idle lanes. The kernel must have a
/// line.
std::vector<Waste> waste_in(const KernelProfile& kernel);

/// Says what the estimate's bound means, and what helps against it when nothing is wasted.
std::string remedy_for_bound(const KernelEstimate& estimate);

/// For an operation as the model names it, such as "pow in double".
std::string remedy_for_operation(const std::string& operation);

/// Empty if the launch gives most multiprocessors a block.
std::string remedy_for_idle_card(const LaunchShape& shape, const ModelledCard& card);

/// Empty if the multiprocessors have enough warps, or nothing clearly keeps more away.
std::string remedy_for_occupancy(const LaunchShape& shape, const ModelledCard& card);

/// A paragraph for each thing to try, the most promising first. Waste that costs no time comes
/// last, with no remedy. The kernel must have a line. Without an estimate, all waste gets its
/// remedy.
Strings advice_on(const KernelProfile& kernel, const ModelledCard& card);

}  // namespace course::tool
