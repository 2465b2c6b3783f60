/// @file
/// Tests that the instructor keeps outside the repository. They join the groups of lab.json.
#pragma once

#include <map>

#include "building/workspace.hpp"
#include "grading/results.hpp"

namespace course::tool {

struct HiddenCases {
  fs::path judge;  ///< The task's judge, with these cases in place of its own.
  Strings groups;  ///< Those that it has a test in.
};

/// By task.
using HiddenTests = std::map<std::string, HiddenCases>;

/// Returns the absolute path of `--hidden`, or nothing for none. Throws an Error if it has no test
/// of the lab's, or lies where a release would publish it.
fs::path locate_hidden_tests(const fs::path& root, const Lab& lab, const std::string& wanted);

/// The files FOLDER/LAB/STEM_test.cpp, or FOLDER/STEM_test.cpp, by task. Throws an Error if there
/// is none, or if one belongs to no task.
std::map<std::string, fs::path> find_hidden_tests(const Lab& lab, const fs::path& folder);

/// Builds their judges, unless they are up to date. Throws an Error if one does not compile, or has
/// a test outside its task's groups.
HiddenTests compile_hidden_tests(const Toolchain& toolchain, const Lab& lab,
                                 const fs::path& folder);

/// What a hidden test's `verdict` says would give the test away, so it goes to `hidden_messages`.
void record_hidden_failure(GroupResult& group, TaskResult& task, const Verdict& verdict);

/// Runs the hidden tests of the groups that have passed so far.
void run_hidden_tests(const Workspace& workspace, const HiddenTests& hidden, std::uint32_t seed,
                      LabResult& result);

}  // namespace course::tool
