/// @file
/// The report of `check --json`; docs/commands.md gives the format.
#pragma once

#include <string>

#include "grading/results.hpp"

namespace course::tool {

std::string to_json(const Report& report);

}  // namespace course::tool
