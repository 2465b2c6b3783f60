/// @file
/// The `main` of the tool's three programs. ./course starts the first, which has only what a first
/// check needs. For any other command it builds the program that has it, and hands over.
#pragma once

#include <initializer_list>

namespace course::tool {

class CommandLine;

struct Handler {
  const char* command;
  int (*run)(CommandLine&);  ///< Returns the exit code, or throws an Error.
};

/// Runs the command that the first argument names, reports any error, and returns the exit code.
int run_program(int argc, char** argv, std::initializer_list<Handler> handlers);

}  // namespace course::tool
