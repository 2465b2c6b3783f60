/// @file
/// The report of `check --json`; docs/students/commands.md gives the format.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grading/results.hpp"

namespace course::tool {

nlohmann::ordered_json report_json(const Report& report);

/// The same as text, which spares the caller the seconds that compiling the library takes.
std::string report_json_text(const Report& report);

}  // namespace course::tool
