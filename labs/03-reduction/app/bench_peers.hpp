/// @file
/// What the benchmark compares the tasks with. The baselines are frozen: speed-ups refer to them.
#pragma once

#include "reduction.hpp"

namespace reduction {

/// The sum's baseline: a thread a value, which adds it to one double with an atomic.
void sum_by_atomics(const float* values, std::size_t count, float* parts, float* sum);

/// The sum by `cub::DeviceReduce`, for fewer than 2^31 values. Like a task, it allocates nothing
/// once it has run.
void sum_by_cub(const float* values, std::size_t count, float* parts, float* sum);

/// The network's baseline: a block of 1024 threads a voxel, with integer division for coordinates.
void network_baseline(const Shape& shape, const float* values, Rows rows, float* net);

/// A whole network as a convolution, by cuFFT; null without that. The first call makes the plans
/// and the memory, so later ones must have the same `shape`.
extern const Network network_by_fft;

}  // namespace reduction
