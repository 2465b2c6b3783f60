/// @file
/// The program's flags.
#pragma once

#include "app/host_fields.hpp"

#include <optional>
#include <string>

namespace gray_scott {

/// The size of the run that the Gray Scott School's program makes by default.
inline constexpr Film full_film{{1080, 1920}, 1000, std::size_t{256} << 20};

/// Its steps from one frame to the next.
inline constexpr int full_steps_a_frame = 34;

/// What the user asked for.
struct Options {
  Model model;                             ///< The constants.
  Border border;                           ///< What lies around the cells.
  Film film = full_film;                   ///< The size, the frames and the budget.
  int steps_a_frame = full_steps_a_frame;  ///< From one frame to the next.
  std::string output;                      ///< A `.h5` file or a folder; empty to save nothing.
  std::string stepper;            ///< Which task does the steps; empty for the last one started.
  std::string mover;              ///< Which moves the frames, likewise.
  bool is_demonstration = false;  ///< Whether nothing said what to run.
};

/// Reads the arguments of `main`. Returns nothing if they asked for the help, which it prints.
/// @throws course::InputError, naming the cause, if they are wrong.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace gray_scott
