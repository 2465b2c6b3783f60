/// @file
/// Lets host code call the student's colour(), which exists only on the device.
#pragma once

#include "julia.hpp"

namespace julia {

/// Writes to `colours`, on the device, the colour() of the `size` counts from `first` on.
void probe_colour(int first, int size, Rgba* colours);

}  // namespace julia
