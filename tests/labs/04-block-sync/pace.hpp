/// @file
/// What the tests of the three waits share.
#pragma once

#include "harness/test.hpp"

namespace block_sync {

/// How fast the blocks of a launch are. A wait that gives up fails only beside a very slow one.
enum class Pace { even, one_is_slow };

/// Names the `input` of the next launch, and sets its pace.
inline void trying_at(Pace pace, const std::string& input) {
  harness::trying(pace == Pace::even ? input : input + ", with one very slow block");
  if (pace == Pace::one_is_slow) harness::delay_next_launch();
}

}  // namespace block_sync
