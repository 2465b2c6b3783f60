/// @file
/// The solutions' tuned version, for the program and the benchmark.
#pragma once

#include "julia.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/render.hpp"
#else
namespace julia {

/// The tuned renderer. It is null if this copy of the course does not have the solutions.
inline constexpr Renderer render_tuned = nullptr;

}  // namespace julia
#endif
