/// @file
/// The tasks that can do steps, and those that can move frames.
#pragma once

#include "gray_scott.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/pipeline.hpp"
#endif

#include <driver/versions.hpp>

#include <array>

namespace gray_scott {

/// Returns a Stepper that calls `one_step`.
template <void (*one_step)(const Model&, const Grid&, Fields, Fields, cudaStream_t)>
Stepper one_at_a_time() {
  return {[](const Model& model, const Grid& grid, Fields from, Fields to, int /*steps*/,
             cudaStream_t stream) { one_step(model, grid, from, to, stream); },
          1};
}

/// Returns a Stepper that calls the challenge.
inline Stepper many_at_a_time() { return {step_many, max_fused_steps()}; }

#ifdef COURSE_HAS_TUNED
/// Returns a Stepper that calls the solutions' tuned version of the challenge.
inline Stepper tuned_stepper() { return {step_many_tuned, max_tuned_steps()}; }
#else
/// The tuned version of the challenge. It is null if this copy of the course lacks the solutions.
inline constexpr Stepper (*tuned_stepper)() = nullptr;
#endif

/// One way to do steps. Its function returns the Stepper. Its unit of work is one step of one cell.
using StepperVersion = driver::Version<Stepper (*)()>;

/// One way to move frames.
using MoverVersion = driver::Version<Mover>;

/// The student's steppers, in the order of their tasks.
inline constexpr std::array<StepperVersion, 2> stepper_versions{
    {{"step", one_at_a_time<step>, 1e6}, {"fused", many_at_a_time, 4e6, tuned_stepper}}};

/// The student's movers, in the order of their tasks.
inline constexpr std::array<MoverVersion, 3> mover_versions{
    {{"time-loop", move_directly}, {"batches", move_in_batches}, {"overlap", move_overlapped}}};

}  // namespace gray_scott
