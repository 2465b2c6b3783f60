/// @file
/// The tuned version of the picture. README.md explains it.
#pragma once

#include "julia.hpp"

namespace julia {

/// Draws the same pixels as the solution's render_fast(), under the same contract.
void render_tuned(const View& view, Rgba* device_image);

}  // namespace julia
