/// @file
/// A profile for a reader: the parts that describe one kernel, and the whole.
#pragma once

#include "profile/profile.hpp"

namespace course::tool {

/// A labelled row each for the time, the limit, the launch, the resources and the occupancy. The
/// kernel must have an estimate.
std::string estimate_summary(const KernelProfile& kernel, const ModelledCard& card);

/// A table of the few lines that cost most, with the cause of each.
std::string costly_lines_table(const KernelEstimate& estimate);

/// The counts, with a row for each source line. A column appears only if the kernel has something
/// in it.
std::string line_counts_table(const KernelProfile& kernel);

/// The counts of a sampled run cover only the sample, and so are best left out.
enum class CountsTable { shown, left_out };

/// For each kernel its estimate, its costliest lines, its counts and what to try; and then, if
/// there are several, their times side by side.
std::string profile_text(const std::vector<KernelProfile>& kernels, const ModelledCard& card,
                         CountsTable counts = CountsTable::shown);

}  // namespace course::tool
