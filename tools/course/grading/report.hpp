/// @file
/// The report of `check`, for a person and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "grading/results.hpp"

namespace course::tool {

/// Prints the scores to standard output and, under each, its faults to standard error.
void print_lab(const Report& report, const LabResult& lab);

/// Prints all that one case printed, and then its verdict.
void print_case(const std::string& name, const Verdict& verdict);

/// Prints the total of several labs, and what the student should do next.
void print_conclusion(const Report& report);

nlohmann::ordered_json report_json(const Report& report);

/// The same as text, which spares the caller the seconds that compiling the library takes.
std::string report_json_text(const Report& report);

}  // namespace course::tool
