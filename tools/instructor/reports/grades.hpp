/// @file
/// The results for programs to read: grades.csv, and a JSON file a student.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

std::string grades_csv(const Lab& lab, const std::vector<Standing>& standings);

/// The report of `check --json`, with the student's name and the overrides.
std::string result_json(const ClassFacts& facts, const Standing& standing);

/// Where that goes, below the results' folder.
fs::path result_file(const Standing& standing);

}  // namespace course::tool
