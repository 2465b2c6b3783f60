/// @file
/// The report of `check --json`; docs/students/commands.md gives the format.
#pragma once

#include "grading/results.hpp"
#include "system/json.hpp"

namespace course::tool {

Json report_json(const Report& report);

}  // namespace course::tool
