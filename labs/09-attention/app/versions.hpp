/// @file
/// The tasks in the form in which the program and the benchmark call them.
#pragma once

#include "app/inputs.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/hopper.hpp"
#include "tuned/softmax.hpp"
#endif

#include <driver/device.hpp>
#include <driver/versions.hpp>

namespace attention {

/// A function that calculates the softmax of each row, as tasks 1 and 2 do.
using Softmax = void (*)(const float* logits, int rows, int columns, float* weights);

/// A function that queues the work that fills `arrays.o`.
template <typename Input>
using Attend = void (*)(DeviceArrays<Input>& arrays);

/// Calls task 3 as an Attend.
inline void call_unfused(DeviceArrays<float>& arrays) {
  attend_unfused(arrays.q.data(), arrays.k.data(), arrays.v.data(), arrays.weights.data(),
                 arrays.o.data(), arrays.shape);
}

/// Calls `attend`, which stores no scores, as an Attend.
template <auto attend, typename Input>
void call_fused(DeviceArrays<Input>& arrays) {
  attend(arrays.q.data(), arrays.k.data(), arrays.v.data(), arrays.o.data(), arrays.shape);
}

#ifdef COURSE_HAS_TUNED
/// The tuned attention, which needs a Hopper GPU.
inline constexpr Attend<__half> hopper = call_fused<attend_on_hopper>;
#else
/// The tuned attention. It is null if this copy of the course does not have the solutions.
inline constexpr Attend<__half> hopper = nullptr;
/// The tuned softmax. It is null in the same case.
inline constexpr Softmax softmax_tuned = nullptr;
#endif

}  // namespace attention
