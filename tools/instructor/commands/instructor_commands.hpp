/// @file
/// The instructor's commands, one a file. Each declares its options, and then does its work.
#pragma once

#include "cli/program.hpp"

namespace course::tool {

int export_command(CommandLine& line);
int grade_command(CommandLine& line);
int grade_share_command(CommandLine& line);
int gradescope_command(CommandLine& line);
int release_command(CommandLine& line);
int starters_command(CommandLine& line);

}  // namespace course::tool
