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
  bool is_trial = false;  ///< Then it is only checked: it is to be a node of a graph.
};

cudaError_t copy_bytes(Runtime& state, Rows to, Rows from, Extent extent, cudaMemcpyKind kind,
                       Queueing queueing);
/// What a memset repeats.
struct Pattern {
  unsigned value = 0;
  unsigned size = 1;
};

cudaError_t set_bytes(Runtime& state, Rows to, Pattern pattern, Extent extent, Queueing queueing);

/// A copy or a memset that can be made at any time, so it holds its arguments by value.
using TransferCall = std::function<cudaError_t(Runtime&, Queueing)>;

/// The stream of an asynchronous call, or none.
using Async = std::optional<cudaStream_t>;

struct SymbolCopy {
  const void* symbol;
  std::size_t offset;
  cudaMemcpyKind direction;  ///< To the device or to the host, for a copy to or from the symbol.
};

TransferCall plain_copy(Rows to, Rows from, Extent extent, cudaMemcpyKind kind);
TransferCall box_copy(const cudaMemcpy3DParms* given);
TransferCall symbol_copy(SymbolCopy part, const void* other, std::size_t size, cudaMemcpyKind kind);

/// Makes the call, or adds it to its stream's capture.
cudaError_t transfer_call(Async async, cudaGraphNodeType type, const TransferCall& call);
cudaError_t describe_transfer(Runtime& state, cudaGraphNodeType type, const TransferCall& call,
                              GraphNode& node);

}  // namespace sim
