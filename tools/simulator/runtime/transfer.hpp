/// @file
/// What every copy and memset comes down to: a box of bytes, checked and put into a stream.
#pragma once

#include "runtime/runtime.hpp"

namespace sim {

/// One end of a copy.
struct Rows {
  const void* start = nullptr;
  std::size_t pitch = 0;
  std::size_t slice_pitch = 0;
};

struct Extent {
  std::size_t width = 0;
  std::size_t height = 1;
  std::size_t depth = 1;
};

/// Where and how a transfer runs.
struct Queueing {
  Timeline::Stream& stream;
  bool is_async;
};

cudaError_t copy_bytes(Runtime& state, Rows to, Rows from, Extent extent, cudaMemcpyKind kind,
                       Queueing queueing);
cudaError_t set_bytes(Runtime& state, Rows to, int value, Extent extent, Queueing queueing);

}  // namespace sim
