/// @file
/// The command line's grammar.
#pragma once

namespace course::tool {

/// Parses the arguments, runs the command that they name, and returns its exit code.
int dispatch(int argc, char** argv);

}  // namespace course::tool
