/// @file
/// The tuned version of the challenge. README.md goes from the solution to this version.
#pragma once

#include "gray_scott.hpp"

namespace gray_scott {

/// Has the contract of max_fused_steps().
int max_tuned_steps();

/// Has the contract of step_many(), for up to max_tuned_steps() steps.
void step_many_tuned(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
                     cudaStream_t stream);

}  // namespace gray_scott
