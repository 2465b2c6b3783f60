/// @file
/// Asks the course's tool for estimates, and puts them beside the recorded times.
#pragma once

#include <string>

#include "comparison.hpp"

namespace course::timing {

/// Compares the programs in the folder `name` with its times for `card`, such as h100.tsv for H100.
/// Throws if a program fails, or if a kernel lacks either time: leaving it out would flatter the
/// model.
Set compare_programs(const std::string& name, const std::string& card, bool measures_slowdown);

/// Compares the solutions of every lab that was recorded on `card`, without peers and limits. A job
/// is one lab at one size. Rows with no estimate are left out, and named on standard error.
Set compare_labs(const std::string& card);

}  // namespace course::timing
