/// @file
/// The simulator's counts and estimates, gathered under the source lines that their reader wrote.
#pragma once

#include <functional>

#include "grading/logs.hpp"

namespace course::tool {

class Workspace;

struct KernelProfile {
  std::string name;
  std::uint64_t launches = 0;
  Counts total = {};
  std::map<SourceLine, Counts> lines = {};
  Counts elsewhere = {};  ///< Of code that no line of the reader's leads to.
  /// The chain of each cost holds only the reader's line, or nothing.
  std::optional<KernelEstimate> estimate = {};
};

/// Says whether the reader wrote a file.
using FileFilter = std::function<bool(const std::string& file)>;

/// Gives the work of each inlined function to the innermost line that `is_readers`. Kernels of one
/// name, as from one template, become one: their times add up, and the longest gives the rest.
std::vector<KernelProfile> make_profiles(const std::vector<KernelCounts>& kernels,
                                         const FileFilter& is_readers);

/// As `make_profiles`, for the lines of a lab's task files. Leaves out the kernels that a test or a
/// benchmark brings, unless a task's code is inlined into them.
std::vector<KernelProfile> profile_answers(const Workspace& workspace,
                                           const std::vector<KernelCounts>& kernels);

/// The count called `name`; 0 if there is none.
std::uint64_t count_in(const Counts& counts, const std::string& name);

/// For scripts: the card's name, and each kernel's launches, time and bound.
/// docs/students/commands.md has the format.
std::string profile_json(const std::vector<KernelProfile>& kernels, const ModelledCard& card);

/// The costs of one line or one operation, added up. Its other fields are those of the largest
/// part.
struct GatheredCost {
  std::optional<SourceLine> where;  ///< None for code that no line of the reader's leads to.
  double microseconds = 0;
  std::string cause;
  std::string operation;
};

/// The time that is charged to lines, which is all but the fixed cost of the launches.
double working_time(const KernelEstimate& estimate);

/// The time that is charged to one of `causes`.
double time_lost_to(const KernelEstimate& estimate, const Strings& causes);

/// The costliest first. A line has an operation only if that is a good part of its cost.
std::vector<GatheredCost> costs_by_line(const KernelEstimate& estimate);

/// The costliest first.
std::vector<GatheredCost> costs_by_operation(const KernelEstimate& estimate);

}  // namespace course::tool
