/// @file
/// The program's flags.
#pragma once

#include <optional>
#include <string>

namespace reduction {

/// What the user asked for.
struct Options {
  std::string input;   ///< The volume's name; empty for the phantom.
  std::string output;  ///< Where the result goes; empty for NAME.net.
  std::string task;    ///< Which task works it out; empty for the last one started.
};

/// Reads the arguments of `main`. Returns nothing if they asked for the help, which it prints.
/// @throws course::InputError, naming the cause, if they are wrong.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace reduction
