/// @file
/// What a students' copy of the course holds.
#pragma once

#include <vector>

#include "labs/lab.hpp"
#include "system/zip.hpp"

namespace course::tool {

/// Only what is named is taken, so a new folder is secret until someone decides otherwise. Starters
/// are made afresh from the solutions. `solved` names the labs whose solutions are published.
/// Throws an Error if a file repeats a passage of any other solution.
Contents students_copy(const fs::path& root, const std::vector<Lab>& labs, const Strings& solved);

/// The students' copy of one lab, with the sources of the instructor's program: for a service that
/// builds it and grades with it.
Contents graders_copy(const fs::path& root, const Lab& lab);

}  // namespace course::tool
