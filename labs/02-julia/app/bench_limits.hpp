/// @file
/// How fast this card could draw a picture if only one thing held it back.
#pragma once

#include "julia.hpp"

namespace julia {

/// Returns the milliseconds that the steps of `view` would take at 4 float operations each, at the
/// rate of fused multiply-adds measured on this card: no tests, no colours and no idle lanes.
double arithmetic_limit_ms(const View& view);

/// Returns the measured milliseconds that this card takes just to fill `device_image`.
double memory_limit_ms(const View& view, Rgba* device_image);

}  // namespace julia
