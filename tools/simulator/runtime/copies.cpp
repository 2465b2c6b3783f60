// Copying and setting memory. Every form is a case of the two-dimensional one.
#include <cstring>
#include <utility>

#include "runtime/runtime.hpp"

using sim::Address, sim::api_call, sim::Region, sim::Runtime;

namespace {

/// One end of a copy.
struct Rows {
  const void* start;
  std::size_t pitch;
};

struct Extent {
  std::size_t width;
  std::size_t height = 1;
};

struct Resolved {
  std::byte* bytes = nullptr;  ///< Null if the rows are not all there.
  bool is_on_device = false;
  bool is_pageable = false;
};

Resolved resolve(Runtime& state, Rows rows, Extent extent) {
  const auto address = reinterpret_cast<Address>(rows.start);
  std::size_t span = 0;
  if (__builtin_mul_overflow(rows.pitch, extent.height - 1, &span) ||
      __builtin_add_overflow(span, extent.width, &span)) {
    return {};
  }
  if (const Region* region = state.memory.holding(address, span)) {
    return {region->bytes_at(address), region->kind != Region::Kind::pinned, false};
  }
  const bool is_device_address = address >= sim::shared_window && address < sim::device_memory_end;
  if (is_device_address || state.memory.near(address) != nullptr) return {};
  return {static_cast<std::byte*>(const_cast<void*>(rows.start)), false, true};
}

/// On the simulated clock.
std::uint64_t duration_of(Extent extent) { return 1000 + extent.width * extent.height / 16; }

cudaError_t copy(Runtime& state, Rows to, Rows from, Extent extent, cudaMemcpyKind kind,
                 cudaStream_t stream, bool waits) {
  if (std::exchange(state.refuses_next_copy, false)) return cudaErrorUnknown;
  if (kind > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (!state.timeline.streams.contains(stream)) return cudaErrorInvalidResourceHandle;
  if (extent.width == 0 || extent.height == 0) return cudaSuccess;
  if (to.pitch < extent.width || from.pitch < extent.width) return cudaErrorInvalidPitchValue;
  const Resolved target = resolve(state, to, extent);
  const Resolved source = resolve(state, from, extent);
  const bool names_device_target =
      kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool names_device_source =
      kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (target.bytes == nullptr || source.bytes == nullptr ||
      (names_device_target && target.is_pageable) || (names_device_source && source.is_pageable)) {
    return cudaErrorInvalidValue;
  }

  const std::uint64_t work = state.timeline.submit(stream, duration_of(extent));
  // Even an asynchronous copy returns only when pageable memory has been filled.
  if ((waits && !(target.is_on_device && source.is_on_device)) || target.is_pageable) {
    if (const cudaError_t status = state.wait_for(work); status != cudaSuccess) return status;
  }
  for (std::size_t row = 0; row < extent.height; ++row) {
    std::memmove(target.bytes + row * to.pitch, source.bytes + row * from.pitch, extent.width);
  }
  if (target.is_on_device != source.is_on_device) {
    (target.is_on_device ? state.counts.bytes_to_device : state.counts.bytes_to_host) +=
        extent.width * extent.height;
  }
  return cudaSuccess;
}

cudaError_t copy_call(Rows to, Rows from, Extent extent, cudaMemcpyKind kind, cudaStream_t stream,
                      bool waits) {
  return api_call(
      [&](Runtime& state) { return copy(state, to, from, extent, kind, stream, waits); });
}

struct SymbolCopy {
  const void* symbol;
  std::size_t offset;
  cudaMemcpyKind direction;  ///< To the device or to the host, for a copy to or from the symbol.
};

cudaError_t symbol_call(SymbolCopy part, const void* other, std::size_t size, cudaMemcpyKind kind,
                        cudaStream_t stream, bool waits) {
  return api_call([&](Runtime& state) {
    const Region* const region = state.registry.variable_at(part.symbol);
    if (region == nullptr) return cudaErrorInvalidSymbol;
    if (!region->covers(region->address + part.offset, size)) return cudaErrorInvalidValue;
    if (kind != part.direction && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
      return cudaErrorInvalidMemcpyDirection;
    }
    Rows to{reinterpret_cast<void*>(region->address + part.offset), size};
    Rows from{other, size};
    if (part.direction == cudaMemcpyDeviceToHost) std::swap(to, from);
    return copy(state, to, from, {size}, kind, stream, waits);
  });
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return copy_call({to, size}, {from, size}, {size}, kind, nullptr, true);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy_call({to, size}, {from, size}, {size}, kind, stream, false);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_call({to, to_pitch}, {from, from_pitch}, {width, height}, kind, nullptr, true);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy_call({to, to_pitch}, {from, from_pitch}, {width, height}, kind, stream, false);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return symbol_call({symbol, offset, cudaMemcpyHostToDevice}, from, size, kind, nullptr, true);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return symbol_call({symbol, offset, cudaMemcpyHostToDevice}, from, size, kind, stream, false);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return symbol_call({symbol, offset, cudaMemcpyDeviceToHost}, to, size, kind, nullptr, true);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return symbol_call({symbol, offset, cudaMemcpyDeviceToHost}, to, size, kind, stream, false);
}

cudaError_t cudaMemset2DAsync(void* start, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return api_call([&](Runtime& state) {
    if (!state.timeline.streams.contains(stream)) return cudaErrorInvalidResourceHandle;
    if (width == 0 || height == 0) return cudaSuccess;
    const Resolved target = resolve(state, {start, pitch}, {width, height});
    if (target.bytes == nullptr || target.is_pageable || pitch < width)
      return cudaErrorInvalidValue;
    for (std::size_t row = 0; row < height; ++row)
      std::memset(target.bytes + row * pitch, value, width);
    state.timeline.submit(stream, duration_of({width, height}));
    return cudaSuccess;
  });
}

cudaError_t cudaMemset2D(void* start, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(start, pitch, value, width, height, nullptr);
}

cudaError_t cudaMemsetAsync(void* start, int value, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(start, size, value, size, 1, stream);
}

cudaError_t cudaMemset(void* start, int value, size_t size) {
  return cudaMemsetAsync(start, value, size, nullptr);
}
