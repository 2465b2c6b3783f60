/// @file
/// The error for what the simulator cannot do, as opposed to what the program did wrong.
#pragma once

#include <stdexcept>

namespace sim {

/// Names a feature or an input that the simulator does not handle. Never the student's mistake.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sim
