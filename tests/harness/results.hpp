/// @file
/// The file through which a test tells the course tool what happened. Standard output would not
/// do: the student's code can print there too.
#pragma once

#include <string>

namespace harness::results {

/// Returns whether `COURSE_RESULTS` names such a file. If not, the functions below do nothing.
bool wanted();

/// Records that `test` has begun.
void start(const std::string& test);

/// Records why `test` failed.
void failure(const std::string& test, const std::string& message);

/// Records something that the student should see, pass or fail.
void note(const std::string& message);

/// Records that the tests ended by themselves: `ran` of them, of which `failed` failed.
void finished(int ran, int failed);

}  // namespace harness::results
