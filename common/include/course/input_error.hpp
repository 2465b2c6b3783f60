/// @file
/// The exception for a request that cannot be met.
#pragma once

#include <stdexcept>

namespace course {

/// The user asked for something impossible: a bad value, a size that does not fit in memory, or a
/// file that cannot be written. `what()` names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace course
