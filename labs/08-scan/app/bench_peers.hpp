/// @file
/// What the benchmark compares the tasks with: CUB.
#pragma once

#include "scan.hpp"

namespace scan {

/// histogram() by `cub::DeviceHistogram`. It allocates memory only in its first call.
void histogram_by_cub(const std::uint8_t* values, int count, unsigned* bins);

/// exclusive_scan() by `cub::DeviceScan`.
void scan_by_cub(const unsigned* values, int count, unsigned* sums, unsigned* space);

/// compact() by `cub::DeviceSelect`.
void compact_by_cub(const unsigned* values, int count, unsigned threshold, unsigned* kept,
                    unsigned* kept_count, unsigned* space);

/// sort_pairs() by `cub::DeviceRadixSort`.
void sort_by_cub(unsigned* keys, unsigned* values, int count, unsigned* space);

}  // namespace scan
