/// @file
/// The results for programs to read: grades.csv, a JSON file a student, and Gradescope's.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

std::string grades_csv(const Lab& lab, const std::vector<Standing>& standings);

/// The report of `check --json`, with the student's name and the overrides.
std::string result_json(const ClassFacts& facts, const Standing& standing);

/// What the checker found in a task, as plain text.
std::string task_text(const TaskResult& task);

/// Gradescope's results.json, with a test for each task. The challenge's is out of 0, as extra
/// credit is there.
std::string gradescope_result(const Standing& standing);

}  // namespace course::tool
