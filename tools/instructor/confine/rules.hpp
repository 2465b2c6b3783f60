/// @file
/// Restrictions that a process lays on itself and all that it starts. None can be lifted again.
#pragma once

#include <string>
#include <vector>

namespace course::confine {

/// Ends the program with the cause in errno, unless `has_worked`.
void require(bool has_worked, const std::string& step);

/// Refuses the system calls that reach a network, leave the process group, or (unless `job` is
/// "compiler") use memory or disk where the tool's watchdog would not see it.
void filter_system_calls(const std::string& job);

/// Uses Landlock to hide every file but those below the paths given. A kernel without it is an
/// error.
void restrict_files(const std::vector<std::string>& readable,
                    const std::vector<std::string>& writable);

}  // namespace course::confine
