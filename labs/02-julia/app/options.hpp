/// @file
/// The program's command line.
#pragma once

#include "julia.hpp"

#include <optional>
#include <string>

namespace julia {

/// What the user asked for.
struct Options {
  View view;                         ///< What to draw.
  std::string output = "julia.png";  ///< Where to save it.
  std::string task;                  ///< Which version draws it; empty for the last one started.
};

/// Reads the command line.
/// @return The options, or nothing if the user asked for help and has had it.
/// @throws course::InputError naming the flag and what is wrong with it.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace julia
