/// @file
/// The exception for a feature whose library is not installed.
#pragma once

#include <stdexcept>

namespace course {

/// The program was built without an optional library that this request needs. `what()` names the
/// package.
class MissingLibrary : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace course
