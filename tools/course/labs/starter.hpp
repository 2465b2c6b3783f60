/// @file
/// Makes a starter from a solution, and recognises one that is still untouched.
#pragma once

#include <string>

namespace course::tool {

/// Replaces each region from `// BEGIN SOLUTION: text` to `// END SOLUTION` with a TODO and, inside
/// a function, a call to `course::not_started()`. `file` names the solution in errors.
std::string make_starter(const std::string& solution, const std::string& file);

/// The first line that calls `not_started(` outside comments and literals, or 0.
int not_started_line(const std::string& source);

/// The source without its comments and spacing.
std::string code_alone(const std::string& source);

}  // namespace course::tool
