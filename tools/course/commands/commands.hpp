/// @file
/// The commands of a student's daily work, one a file. Each declares its options, and then does its
/// work.
#pragma once

#include "cli/program.hpp"

namespace course::tool {

int check_command(CommandLine& line);
int doctor_command(CommandLine& line);
int hint_command(CommandLine& line);
int list_command(CommandLine& line);
int run_command(CommandLine& line);
int submit_command(CommandLine& line);
int test_command(CommandLine& line);
int watch_command(CommandLine& line);

}  // namespace course::tool
