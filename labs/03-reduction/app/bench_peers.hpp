/// @file
/// The versions that the benchmark compares the tasks with. Do not change the baselines, because
/// every speed-up is relative to them.
#pragma once

#include "reduction.hpp"

namespace reduction {

/// Queues a kernel that runs for about 50 microseconds and touches no memory. The host can queue a
/// whole sum, with the events that time it, before that kernel ends.
void keep_device_busy();

/// The sum's baseline: one thread per value, which adds its value to one double with an atomic.
void sum_by_atomics(const float* values, std::size_t count, float* parts, float* sum);

/// The sum by `cub::DeviceReduce`, for fewer than 2^31 values. It allocates memory only in
/// its first call.
void sum_by_cub(const float* values, std::size_t count, float* parts, float* sum);

/// The network's baseline: one block of 1024 threads per voxel. It finds the coordinates of every
/// pair by integer division.
void network_baseline(const Shape& shape, const float* values, Rows rows, float* net);

/// Calculates a whole network as a convolution, with cuFFT. It is null if cuFFT is not installed.
/// The first call makes the plans and allocates memory, so later calls must have the same `shape`.
extern const Network network_by_fft;

}  // namespace reduction
