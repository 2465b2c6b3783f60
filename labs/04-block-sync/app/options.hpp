/// @file
/// The program's flags.
#pragma once

#include <optional>
#include <string>

namespace block_sync {

/// What the user asked for.
struct Options {
  unsigned blocks = 4;                    ///< In the experiments of tasks 1 to 3.
  unsigned rounds = 1000;                 ///< Of the relay.
  bool force = false;                     ///< Lets the simulator try more blocks than fit.
  std::string output = "block-sync.svg";  ///< Where the timeline goes.
  std::string without;                    ///< One experiment to run alone, unsynchronised.
};

/// Reads the arguments of `main`. Returns nothing if they asked for the help, which it prints.
/// @throws course::InputError, naming the cause, if they are wrong.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace block_sync
