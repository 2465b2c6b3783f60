/// @file
/// The kernel that the benchmark measures speed-ups against. It is frozen: do not improve it.
#pragma once

#include "julia.hpp"

namespace julia {

/// Copies the colours of the counts 0 to 360 to the device. Call it before render_by_columns().
void load_baseline_palette();

/// Draws like render(), for at most 360 iterations, with one block a column and 1024 threads down
/// it: the first launch shape that many people think of.
void render_by_columns(const View& view, Rgba* device_image);

}  // namespace julia
