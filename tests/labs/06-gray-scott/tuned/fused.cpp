// Puts the tuned version in place of the task's functions, so that the task's tests run it.

#include "tuned/pipeline.hpp"

int gray_scott::max_fused_steps() { return max_tuned_steps(); }

void gray_scott::step_many(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
                           cudaStream_t stream) {
  step_many_tuned(model, grid, from, to, steps, stream);
}
