/// @file
/// Calls the student's block_sum() from a kernel.
#pragma once

namespace reduction {

/// Has `blocks` blocks of `threads` threads each call block_sum() `calls` times in a row. Call c of
/// block b is sum number `b * calls + c`: it takes that stretch of `values`, and goes to that
/// element of `sums`. Both are device memory.
void call_block_sum(const float* values, unsigned blocks, unsigned threads, unsigned calls,
                    float* sums);

}  // namespace reduction
