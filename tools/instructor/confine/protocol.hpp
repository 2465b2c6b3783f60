/// @file
/// What the tool and the `confine` program agree on.
#pragma once

#include <string_view>

namespace course::confine {

/// Output begins with this once all is set up, so a sandbox that fails is never taken for a
/// program that fails.
inline constexpr std::string_view started_mark = "confined\n";

/// The command's environment is the variables that begin with this, without it. An LD_PRELOAD is
/// meant for the command, and not for the programs that confine it.
inline constexpr std::string_view variable_prefix = "CONFINED_";

/// As in a shell, the exit code is this plus the number of a signal that ended the command.
inline constexpr int signal_base = 128;

}  // namespace course::confine
