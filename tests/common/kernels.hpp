/// @file
/// Device work for the tests of common/.
#pragma once

#include <cuda_runtime_api.h>

namespace course::test {

/// Queues a kernel that replaces `*value` by `3 * *value + 1`, `rounds` times over.
void launch_rounds(unsigned* value, int rounds, cudaStream_t stream = nullptr);

/// Queues a kernel whose blocks count themselves in `names[0]`, and list their indices after it.
void launch_roll_call(unsigned* names, unsigned blocks, unsigned threads);

/// Queues a kernel that calls not_started().
void launch_not_started();

}  // namespace course::test
