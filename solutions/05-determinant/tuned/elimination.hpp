/// @file
/// A blocked elimination that is tuned for speed. It is for reading, and is not a task.
#pragma once

#include "determinant.hpp"

namespace determinant {

/// Does the same as eliminate_blocked(), under the same contract. README.md explains the design.
template <typename Real>
void eliminate_tuned(Real* matrix, int n, Scratch<Real> scratch, Real* pivots);

}  // namespace determinant
