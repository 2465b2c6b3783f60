/// @file
/// What the tests of tasks 4 and 5 share.
#pragma once

#include "block_sync.hpp"
#include "harness/simulator.hpp"

namespace block_sync {

/// Checks `mix` on seeded values, and returns what the call counted. It does nothing, and returns
/// zeros, once the test has failed.
CourseSimCounts check_mix(Mixer mix, int count, int rounds);

/// Fails unless `mix` is right, and throws when its launch is refused. Only on the simulator.
void check_refused_launch(Mixer mix);

}  // namespace block_sync
