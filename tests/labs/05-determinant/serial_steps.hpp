/// @file
/// Steps for the tests of task 4, so that it does not depend on the student's other tasks.
#pragma once

#include "determinant.hpp"

namespace determinant {

/// Returns steps that keep the contracts, but each in a single thread.
template <typename Real>
Steps<Real> serial_steps();

}  // namespace determinant
