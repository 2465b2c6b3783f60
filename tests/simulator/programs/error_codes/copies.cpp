// Copying and filling, by pointer and by symbol.
#include <cuda_runtime.h>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

constexpr cudaMemcpyKind to_device = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind to_host = cudaMemcpyDeviceToHost;
constexpr cudaMemcpyKind on_device = cudaMemcpyDeviceToDevice;
constexpr cudaMemcpyKind on_host = cudaMemcpyHostToHost;
constexpr auto no_direction = static_cast<cudaMemcpyKind>(7);

cudaError_t copy_box(cudaPitchedPtr to, cudaPitchedPtr from, cudaExtent extent, cudaMemcpyKind kind,
                     cudaPos target = {}) {
  cudaMemcpy3DParms copy{};
  copy.dstPtr = to;
  copy.dstPos = target;
  copy.srcPtr = from;
  copy.extent = extent;
  copy.kind = kind;
  return cudaMemcpy3D(&copy);
}

}  // namespace

GROUP(copies) {
  char* const device = device_bytes();
  char* const other = device_bytes();
  char* const pinned = pinned_bytes();
  static char host[2 * size];
  TRY(cudaMemcpy(device, host, size, to_device));
  TRY(cudaMemcpy(host, device, size, to_host));
  TRY(cudaMemcpy(other, device, size, on_device));
  TRY(cudaMemcpy(host, pinned, size, on_host));
  TRY(cudaMemcpy(device, host, size + 1, to_device));
  TRY(cudaMemcpy(device + 1, host, size, to_device));
  TRY(cudaMemcpy(host, device, size + 1, to_host));
  TRY(cudaMemcpy(other + 1, device, size, on_device));
  TRY(cudaMemcpy(pinned + 1, device, size, to_host));
  TRY(cudaMemcpy(nullptr, host, size, to_device));
  TRY(cudaMemcpy(device, nullptr, size, to_device));
  TRY(cudaMemcpy(nullptr, device, size, to_host));
  TRY(cudaMemcpy(host, nullptr, size, to_host));
  TRY(cudaMemcpy(nullptr, nullptr, 0, to_device));
  TRY(cudaMemcpy(device, host, size, no_direction));
  TRY(cudaMemcpy(device, host, 0, no_direction));
  TRY(cudaMemcpyAsync(device, pinned, size, to_device));
  TRY(cudaMemcpyAsync(host, device, size, to_host));
  TRY(cudaMemcpyAsync(device, host, size + 1, to_device));
  TRY(cudaMemcpyAsync(nullptr, device, size, to_host));
  TRY(cudaMemcpyAsync(device, pinned, size, no_direction));
  TRY(cudaMemcpyAsync(nullptr, nullptr, 0, to_host));
  TRY(cudaFree(other));
  TRY(cudaMemcpy(other, host, size, to_device));
  TRY(cudaMemcpy(host, other, size, to_host));
}

GROUP(directions) {
  char* const device = device_bytes();
  char* const other = device_bytes();
  char* const pinned = pinned_bytes();
  char* const host = pageable_bytes();
  TRY(cudaMemcpy(device, host, 16, cudaMemcpyDefault));
  TRY(cudaMemcpy(host, device, 16, cudaMemcpyDefault));
  TRY(cudaMemcpy(other, device, 16, cudaMemcpyDefault));
  TRY(cudaMemcpy(host, host + 16, 16, cudaMemcpyDefault));
  TRY(cudaMemcpy(device, host, 16, to_host));
  TRY(cudaMemcpy(device, host, 16, on_device));
  TRY(cudaMemcpy(host, device, 16, to_device));
  TRY(cudaMemcpy(host, device, 16, on_device));
  TRY(cudaMemcpy(host, host + 16, 16, to_device));
  TRY(cudaMemcpy(host, host + 16, 16, to_host));
  TRY(cudaMemcpy(host, host + 16, 16, on_device));
  TRY(cudaMemcpy(device, pinned, 16, to_host));
  TRY(cudaMemcpy(device, pinned, 16, on_device));
  TRY(cudaMemcpy(pinned, device, 16, to_device));
  TRY(cudaMemcpy(pinned, device, 16, on_device));
  TRY(cudaMemcpy(pinned, host, 16, to_device));
  TRY(cudaMemcpy(host, pinned, 16, to_host));
  TRY(cudaMemcpy(other, device, 16, to_device));
  TRY(cudaMemcpy(other, device, 16, to_host));
  TRY(cudaMemcpy(device, host, 16, on_host));
  TRY(cudaMemcpy(host, device, 16, on_host));
}

GROUP(pitched_copies) {
  char* const device = device_bytes();
  char* const host = pageable_bytes();
  TRY(cudaMemcpy2D(device, 64, host, 16, 16, 4, to_device));
  TRY(cudaMemcpy2D(host, 17, device, 63, 15, 4, to_host));
  TRY(cudaMemcpy2D(device, 8, host, 16, 16, 4, to_device));
  TRY(cudaMemcpy2D(device, 64, host, 8, 16, 4, to_device));
  TRY(cudaMemcpy2D(device, 8, host, 8, 16, 1, to_device));
  TRY(cudaMemcpy2D(device, 0, host, 0, 16, 4, to_device));
  TRY(cudaMemcpy2D(device, 64, host, 16, 0, 4, to_device));
  TRY(cudaMemcpy2D(device, 64, host, 16, 16, 0, to_device));
  TRY(cudaMemcpy2D(device, 8, host, 8, 16, 0, to_device));
  TRY(cudaMemcpy2D(device + 48, 64, host, 16, 16, 64, to_device));
  TRY(cudaMemcpy2D(device + 49, 64, host, 16, 16, 64, to_device));
  TRY(cudaMemcpy2D(device, 64, host, 16, 16, 65, to_device));
  TRY(cudaMemcpy2D(device, huge, host, 16, 16, 2, to_device));
  TRY(cudaMemcpy2D(nullptr, 64, host, 16, 16, 4, to_device));
  TRY(cudaMemcpy2D(device, 64, nullptr, 16, 16, 4, to_device));
  TRY(cudaMemcpy2D(device, 64, host, 16, 16, 4, no_direction));
  TRY(cudaMemcpy2D(device, 64, host, 16, 16, 4, to_host));
  TRY(cudaMemcpy2DAsync(device, 64, host, 16, 16, 4, to_device));
  TRY(cudaMemcpy2DAsync(device, 8, host, 16, 16, 4, to_device));
}

GROUP(box_copies) {
  const cudaPitchedPtr device{device_bytes(), 64, 64, 8};
  const cudaPitchedPtr host{pageable_bytes(), 16, 16, 8};
  TRY(copy_box(device, host, {16, 8, 8}, to_device));
  TRY(copy_box(host, device, {16, 4, 2}, to_host));
  TRY(copy_box(device, host, {16, 4, 2}, cudaMemcpyDefault, {48, 4, 6}));
  TRY(copy_box(device, host, {16, 4, 2}, to_device, {49, 0, 0}));
  TRY(copy_box(device, host, {16, 4, 2}, to_device, {0, 5, 0}));
  TRY(copy_box(device, host, {16, 4, 2}, to_device, {0, 0, 7}));
  TRY(copy_box(device, host, {17, 4, 2}, to_device));
  TRY(copy_box(device, host, {16, 9, 2}, to_device));
  TRY(copy_box(device, host, {16, 8, 9}, to_device));
  TRY(copy_box(device, host, {16, 8, 0}, to_device));
  TRY(copy_box({}, host, {16, 8, 2}, to_device));
  TRY(copy_box(device, host, {16, 8, 2}, no_direction));
  TRY(cudaMemcpy3D(nullptr));
  TRY(cudaMemset3D(device, 0, {16, 8, 8}));
  TRY(cudaMemset3D(device, 0, {16, 8, 0}));
  TRY(cudaMemset3D(device, 0, {65, 8, 2}));
  TRY(cudaMemset3D(device, 0, {16, 9, 2}));
  TRY(cudaMemset3D(device, 0, {16, 8, 9}));
  TRY(cudaMemset3D(host, 0, {16, 8, 2}));
}

GROUP(fills) {
  char* const device = device_bytes();
  TRY(cudaMemset(device, 0x1234, size));
  TRY(cudaMemset(device + 1, 0, size));
  TRY(cudaMemset(device, 0, huge));
  TRY(cudaMemset(nullptr, 0, size));
  TRY(cudaMemset(nullptr, 0, 0));
  TRY(cudaMemset(pageable_bytes(), 0, size));
  TRY(cudaMemset(pinned_bytes(), 0, size));
  TRY(cudaMemsetAsync(device, 0, size));
  TRY(cudaMemsetAsync(device, 0, size + 1));
  TRY(cudaMemset2D(device, 64, 0, 16, 64));
  TRY(cudaMemset2D(device, 64, 0, 16, 65));
  TRY(cudaMemset2D(device, 8, 0, 16, 4));
  TRY(cudaMemset2D(device, 8, 0, 16, 1));
  TRY(cudaMemset2D(device, 64, 0, 0, 4));
  TRY(cudaMemset2D(nullptr, 64, 0, 16, 4));
  TRY(cudaMemset2DAsync(device, 64, 0, 16, 4));
}

GROUP(symbols) {
  char* const device = device_bytes();
  char* const host = pageable_bytes();
  const void* const not_a_symbol = host;
  const void* const null_symbol = nullptr;
  TRY(cudaMemcpyToSymbol(variable, host, 64));
  TRY(cudaMemcpyToSymbol(constant, host, 32, 32));
  TRY(cudaMemcpyToSymbol(variable, host, 65));
  TRY(cudaMemcpyToSymbol(variable, host, 32, 33));
  TRY(cudaMemcpyToSymbol(variable, host, 0, 100));
  TRY(cudaMemcpyToSymbol(variable, nullptr, 64));
  TRY(cudaMemcpyToSymbol(variable, device, 64, 0, on_device));
  TRY(cudaMemcpyToSymbol(variable, device, 64, 0, cudaMemcpyDefault));
  TRY(cudaMemcpyToSymbol(variable, host, 64, 0, to_host));
  TRY(cudaMemcpyToSymbol(variable, host, 64, 0, on_host));
  TRY(cudaMemcpyToSymbol(not_a_symbol, host, 4));
  TRY(cudaMemcpyToSymbol(not_a_symbol, host, 0));
  TRY(cudaMemcpyToSymbol(null_symbol, host, 4));
  TRY(cudaMemcpyToSymbolAsync(constant, host, 64, 0, to_device));
  TRY(cudaMemcpyFromSymbol(host, variable, 64));
  TRY(cudaMemcpyFromSymbol(host, constant, 65));
  TRY(cudaMemcpyFromSymbol(host, variable, 64, 0, to_device));
  TRY(cudaMemcpyFromSymbol(device, variable, 64, 0, on_device));
  TRY(cudaMemcpyFromSymbol(host, not_a_symbol, 4));
  TRY(cudaMemcpyFromSymbolAsync(host, constant, 64, 0, to_host));
  TRY(cudaMemcpy(const_cast<void*>(variable), host, 64, to_device));
  TRY(cudaMemset(const_cast<void*>(variable), 0, 64));

  void* address = nullptr;
  std::size_t bytes = 0;
  TRY(cudaGetSymbolAddress(&address, not_a_symbol));
  TRY(cudaGetSymbolAddress(&address, constant));
  TRY(cudaMemcpy(address, host, 64, to_device));
  TRY(cudaGetSymbolAddress(&address, variable));
  TRY(cudaMemset(address, 0, 64));
  TRY(cudaFree(address));
  TRY(cudaGetSymbolSize(&bytes, constant));
  SHOW(bytes);
  TRY(cudaGetSymbolSize(&bytes, not_a_symbol));
}

}  // namespace trial
