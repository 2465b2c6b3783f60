/// @file
/// Which counts a correct single-precision program may give.
///
/// Near the set's edge a rounding error doubles every few steps, so two correct programs can
/// disagree by hundreds. Neither equality nor a fixed tolerance is fair. Instead the reference
/// carries a bound on how far any float orbit can be from its own, and allows exactly the counts
/// that this bound cannot rule out. For most pixels that is a single count.
#pragma once

#include "app/reference.hpp"

namespace julia {

/// The counts from `lowest` to `highest`, both included.
struct CountRange {
  int lowest;   ///< No correct program gives less.
  int highest;  ///< No correct program gives more.
};

/// Returns the valid results of escape_count() for a start within `error` of `z`.
CountRange valid_counts(reference::Point z, double error, reference::Point c, int limit);

/// Returns the valid counts of the pixel in column `x` and row `y` of `view`.
CountRange valid_counts(const View& view, int x, int y);

}  // namespace julia
