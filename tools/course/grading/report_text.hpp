/// @file
/// The report of `check`, for a person.
#pragma once

#include <string>

#include "grading/results.hpp"

namespace course::tool {

/// Prints the scores to standard output and, under each, its faults to standard error.
void print_lab(const Report& report, const LabResult& lab);

/// Prints the total of several labs, and what the student should do next.
void print_conclusion(const Report& report);

}  // namespace course::tool
