// The many forms of copying and setting memory.
#include <fmt/format.h>

#include "runtime/transfer.hpp"

using sim::Extent, sim::Region, sim::Rows, sim::Runtime;

namespace {

/// The stream of an asynchronous call, or none.
using Async = std::optional<cudaStream_t>;

template <typename Body>
cudaError_t transfer_call(Async async, Body body) {
  return sim::stream_call(async.value_or(nullptr),
                          [&](Runtime& state, sim::Timeline::Stream& stream) {
                            return body(state, sim::Queueing{stream, async.has_value()});
                          });
}

cudaError_t copy_call(Rows to, Rows from, Extent extent, cudaMemcpyKind kind, Async async) {
  return transfer_call(async, [&](Runtime& state, sim::Queueing queueing) {
    return copy_bytes(state, to, from, extent, kind, queueing);
  });
}

cudaError_t set_call(Rows to, int value, Extent extent, Async async) {
  return transfer_call(async, [&](Runtime& state, sim::Queueing queueing) {
    return set_bytes(state, to, value, extent, queueing);
  });
}

Rows rows_at(const cudaPitchedPtr& box, cudaPos corner) {
  const std::size_t slice_pitch = box.pitch * box.ysize;
  const auto start = reinterpret_cast<sim::Address>(box.ptr) + corner.z * slice_pitch +
                     corner.y * box.pitch + corner.x;
  return {reinterpret_cast<void*>(start), box.pitch, slice_pitch};
}

Extent extent_of(cudaExtent size) { return {size.width, size.height, size.depth}; }

bool fits(const cudaPitchedPtr& box, cudaPos corner, cudaExtent size) {
  return corner.x + size.width <= box.pitch &&
         (size.depth <= 1 || corner.y + size.height <= box.ysize);
}

cudaError_t set_box_call(const cudaPitchedPtr& box, int value, cudaExtent size, Async async) {
  return transfer_call(async, [&](Runtime& state, sim::Queueing queueing) {
    return fits(box, {}, size)
               ? set_bytes(state, rows_at(box, {}), value, extent_of(size), queueing)
               : state.refuse(cudaErrorInvalidValue,
                              "has an extent that does not fit its rows or slices");
  });
}

cudaError_t box_call(const cudaMemcpy3DParms* copy, Async async) {
  return transfer_call(async, [&](Runtime& state, sim::Queueing queueing) {
    if (copy == nullptr) return cudaErrorInvalidValue;
    for (const auto& [box, corner] :
         {std::pair{copy->dstPtr, copy->dstPos}, std::pair{copy->srcPtr, copy->srcPos}}) {
      if (box.ptr == nullptr) {
        return state.refuse(cudaErrorInvalidValue, "has no source or no target");
      }
      if (!fits(box, corner, copy->extent)) {
        return state.refuse(
            fits(box, {}, copy->extent) ? cudaErrorInvalidValue : cudaErrorInvalidPitchValue,
            "has an extent that does not fit its rows or slices",
            "give the width and the pitch in bytes, and ysize in rows");
      }
    }
    return copy_bytes(state, rows_at(copy->dstPtr, copy->dstPos),
                      rows_at(copy->srcPtr, copy->srcPos), extent_of(copy->extent), copy->kind,
                      queueing);
  });
}

struct SymbolCopy {
  const void* symbol;
  std::size_t offset;
  cudaMemcpyKind direction;  ///< To the device or to the host, for a copy to or from the symbol.
};

cudaError_t symbol_call(SymbolCopy part, const void* other, std::size_t size, cudaMemcpyKind kind,
                        Async async) {
  return transfer_call(async, [&](Runtime& state, sim::Queueing queueing) {
    if (size == 0) return cudaSuccess;
    const Region* const region = state.registry.variable_at(part.symbol);
    if (region == nullptr && state.registry.variable_at(other) != nullptr) {
      return state.refuse(cudaErrorInvalidSymbol, "has its first two arguments swapped",
                          "the target comes first, and then the source");
    }
    if (region == nullptr) return state.refuse_symbol();
    if (!region->covers(region->address + part.offset, size)) {
      return state.refuse(
          cudaErrorInvalidValue,
          fmt::format("copies {} bytes, from byte {} of {}", size, part.offset, describe(*region)),
          "the size and the offset are in bytes, and must stay inside the variable");
    }
    if (kind != part.direction && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
      return state.refuse(cudaErrorInvalidMemcpyDirection, "is given the wrong direction",
                          "leave the direction out");
    }
    Rows to{reinterpret_cast<void*>(region->address + part.offset), size};
    Rows from{other, size};
    if (part.direction == cudaMemcpyDeviceToHost) std::swap(to, from);
    return copy_bytes(state, to, from, {size}, kind, queueing);
  });
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return copy_call({to, size}, {from, size}, {size}, kind, {});
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy_call({to, size}, {from, size}, {size}, kind, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_call({to, to_pitch}, {from, from_pitch}, {width, height}, kind, {});
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy_call({to, to_pitch}, {from, from_pitch}, {width, height}, kind, stream);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return box_call(copy, {}); }

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return box_call(copy, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return symbol_call({symbol, offset, cudaMemcpyHostToDevice}, from, size, kind, {});
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return symbol_call({symbol, offset, cudaMemcpyHostToDevice}, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return symbol_call({symbol, offset, cudaMemcpyDeviceToHost}, to, size, kind, {});
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return symbol_call({symbol, offset, cudaMemcpyDeviceToHost}, to, size, kind, stream);
}

cudaError_t cudaMemset(void* start, int value, size_t size) {
  return set_call({start, size}, value, {size}, {});
}

cudaError_t cudaMemsetAsync(void* start, int value, size_t size, cudaStream_t stream) {
  return set_call({start, size}, value, {size}, stream);
}

cudaError_t cudaMemset2D(void* start, size_t pitch, int value, size_t width, size_t height) {
  return set_call({start, pitch}, value, {width, height}, {});
}

cudaError_t cudaMemset2DAsync(void* start, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return set_call({start, pitch}, value, {width, height}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr box, int value, cudaExtent size) {
  return set_box_call(box, value, size, {});
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr box, int value, cudaExtent size, cudaStream_t stream) {
  return set_box_call(box, value, size, stream);
}
