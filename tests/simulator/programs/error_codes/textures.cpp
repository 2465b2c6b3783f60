// Arrays, textures and surfaces: the calls, and what each instruction gives.
#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

constexpr cudaChannelFormatDesc one_float{32, 0, 0, 0, cudaChannelFormatKindFloat};

/// Floats count up from 1, and any other format gets bytes that are far apart.
cudaArray_t filled_array(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
  cudaArray_t array = nullptr;
  cudaMalloc3DArray(&array, &format, extent, flags);
  std::vector<float> values(size);
  for (std::size_t i = 0; i < size; ++i) {
    if (format.f == cudaChannelFormatKindFloat && format.x == 32)
      values[i] = static_cast<float>(i + 1);
    else
      reinterpret_cast<unsigned char*>(values.data())[i] = static_cast<unsigned char>(128 + 43 * i);
  }
  const std::size_t row = extent.width * (format.x + format.y + format.z + format.w) / 8;
  cudaMemcpy3DParms copy{};
  copy.extent = {extent.width, std::max<std::size_t>(extent.height, 1),
                 std::max<std::size_t>(extent.depth, 1)};
  copy.srcPtr = {values.data(), row, extent.width, copy.extent.height};
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  return array;
}

cudaResourceDesc resource_of(cudaArray_t array) {
  cudaResourceDesc resource{};
  resource.res.array.array = array;
  return resource;
}

cudaTextureDesc sampling(int edge, bool filters, bool is_normalised) {
  cudaTextureDesc wanted{};
  for (auto& mode : wanted.addressMode) mode = static_cast<cudaTextureAddressMode>(edge);
  wanted.filterMode = filters ? cudaFilterModeLinear : cudaFilterModePoint;
  wanted.normalizedCoords = is_normalised ? 1 : 0;
  wanted.borderColor[0] = 100;
  return wanted;
}

/// Prints the first `channels` of what 12 places give. Their weights are quarters, which are exact.
void show_samples(const char* name, Lookup lookup, const cudaResourceDesc& resource,
                  const cudaTextureDesc& wanted, int channels = 1) {
  cudaTextureObject_t texture = 0;
  std::printf("%s, edge %d, filter %d, normalised %d: %s", name, wanted.addressMode[0],
              wanted.filterMode, wanted.normalizedCoords,
              cudaGetErrorName(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr)));
  static auto* const words = reinterpret_cast<float4*>(pinned_bytes());
  constexpr int count = 12;
  const float scale = wanted.normalizedCoords != 0 ? 0.25F : 1;
  for (int i = 0; i < count; ++i) {
    const auto along = [&](int step, int start) {
      return scale * static_cast<float>((i * step + start) % 37 - 12) / 4;
    };
    words[i] = {along(7, 3), along(11, 18), along(5, 15), static_cast<float>(i % 3)};
  }
  look_up(lookup, texture, words, count);
  for (int i = 0; i < count; ++i) {
    for (int channel = 0; channel < channels; ++channel) {
      const float value = (&words[i].x)[channel];
      int bits = 0;
      std::memcpy(&bits, &value, sizeof bits);
      if (lookup == Lookup::integers) std::printf(" %d", bits);
      if (lookup != Lookup::integers) std::printf(" %.5g", std::isnan(value) ? NAN : value);
    }
  }
  std::printf("\n");
  cudaDestroyTextureObject(texture);
}

}  // namespace

GROUP(texture_arrays) {
  cudaArray_t array = nullptr, other = nullptr;
  cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat);
  TRY(cudaMallocArray(&array, &format, 8, 4, 0));
  format = cudaCreateChannelDesc<double>();
  TRY(cudaMallocArray(&array, &format, 8, 4, 0));
  TRY(cudaMallocArray(&array, &one_float, 0, 4, 0));
  TRY(cudaMallocArray(&array, &one_float, 1 << 20, 4, 0));
  TRY(cudaMallocArray(nullptr, &one_float, 8, 4, 0));
  TRY(cudaMalloc3DArray(&array, &one_float, {8, 0, 4}, 0));
  TRY(cudaMalloc3DArray(&array, &one_float, {8, 4, 6}, cudaArrayCubemap));
  TRY(cudaMallocArray(&array, &one_float, 8, 4, 0));
  TRY(cudaMallocArray(&other, &one_float, 8, 4, 0));
  cudaExtent extent{};
  TRY(cudaArrayGetInfo(nullptr, &extent, nullptr, array));
  SHOW(100 * extent.width + 10 * extent.height + extent.depth);
  TRY(cudaGetChannelDesc(&format, array));
  SHOW(format.x);

  char* const host = pinned_bytes();
  for (int i = 0; i < 128; ++i) host[i] = static_cast<char>(i);
  TRY(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 5, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2DToArray(array, 4, 0, host, 32, 32, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2DToArray(array, 0, 0, host, 8, 32, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2DToArray(nullptr, 0, 0, host, 32, 32, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2DToArray(other, 0, 0, host, 32, 32, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2DToArrayAsync(array, 0, 0, host, 32, 32, 4, cudaMemcpyHostToDevice, nullptr));
  TRY(cudaMemcpy2DArrayToArray(other, 4, 1, array, 8, 2, 8, 2, cudaMemcpyDeviceToDevice));
  TRY(cudaMemcpy2DFromArray(host + 256, 16, other, 0, 1, 16, 2, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy2DFromArrayAsync(host + 512, 16, other, 0, 1, 16, 2, cudaMemcpyDeviceToHost,
                                 nullptr));
  TRY(cudaDeviceSynchronize());
  SHOW(1000 * host[256 + 4] + host[512 + 16 + 12]);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  TRY(cudaMemcpyToArray(array, 0, 0, host, 129, cudaMemcpyHostToDevice));
  TRY(cudaMemcpyToArray(array, 8, 1, host, 64, cudaMemcpyHostToDevice));
  TRY(cudaMemcpyFromArray(host + 256, array, 0, 2, 64, cudaMemcpyDeviceToHost));
#pragma GCC diagnostic pop
  SHOW(host[256]);
  TRY(cudaFree(array));
  TRY(cudaFreeArray(array));
  TRY(cudaFreeArray(nullptr));
}

GROUP(texture_objects) {
  cudaTextureObject_t texture = 0;
  cudaSurfaceObject_t surface = 0;
  cudaTextureDesc wanted = sampling(0, true, false);
  cudaResourceDesc resource = resource_of(filled_array(cudaCreateChannelDesc<int>(), {4, 4, 0}));
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  wanted = {};
  TRY(cudaCreateTextureObject(&texture, nullptr, &wanted, nullptr));
  TRY(cudaCreateTextureObject(&texture, &resource, nullptr, nullptr));
  TRY(cudaCreateSurfaceObject(&surface, &resource));
  wanted.readMode = cudaReadModeNormalizedFloat;
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource = resource_of(filled_array(one_float, {4, 4, 0}));
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  wanted = {};
  resource = resource_of(nullptr);
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));

  char* const device = device_bytes();
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {device, one_float, 5, 4, 20};
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource.res.pitch2D = {device, one_float, 9, 4, 32};
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource.res.pitch2D = {device + 32, one_float, 5, 4, 32};
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {device + 4, one_float, 64};
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource.res.linear = {pageable_bytes(), one_float, 64};
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource.res.linear = {device, {}, 64};
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  resource.res.linear = {device, one_float, 64};
  TRY(cudaCreateSurfaceObject(&surface, &resource));
  TRY(cudaCreateTextureObject(&texture, &resource, &wanted, nullptr));
  TRY(cudaDestroyTextureObject(texture));
  TRY(cudaDestroyTextureObject(0));
  TRY(cudaDestroySurfaceObject(surface));
}

GROUP(texture_samples) {
  const auto line = resource_of(filled_array(one_float, {4, 0, 0}));
  const auto plane = resource_of(filled_array(one_float, {4, 4, 0}, cudaArrayTextureGather));
  const auto volume = resource_of(filled_array(one_float, {4, 4, 4}));
  for (int edge = 0; edge < 4; ++edge) {
    for (int choice = 0; choice < 4; ++choice) {
      const cudaTextureDesc wanted = sampling(edge, choice % 2 != 0, choice / 2 != 0);
      show_samples("1d", Lookup::line, line, wanted);
      show_samples("2d", Lookup::plane, plane, wanted);
      show_samples("3d", Lookup::volume, volume, wanted);
    }
  }
  for (const bool filters : {false, true}) {
    const cudaTextureDesc wanted = sampling(cudaAddressModeClamp, filters, true);
    show_samples("a1d", Lookup::lines,
                 resource_of(filled_array(one_float, {4, 0, 2}, cudaArrayLayered)), wanted);
    show_samples("a2d", Lookup::planes,
                 resource_of(filled_array(one_float, {4, 4, 2}, cudaArrayLayered)), wanted);
    show_samples("gather", Lookup::gather, plane, wanted, 4);
  }
  const cudaTextureDesc nearest = sampling(cudaAddressModeClamp, false, true);
  show_samples("cube", Lookup::cube,
               resource_of(filled_array(one_float, {4, 4, 6}, cudaArrayCubemap)), nearest);
  show_samples(
      "acube", Lookup::cubes,
      resource_of(filled_array(one_float, {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered)),
      nearest);

  cudaResourceDesc memory{};
  void* const device = device_bytes();
  cudaMemcpy2DFromArray(device, 32, plane.res.array.array, 0, 0, 16, 4, cudaMemcpyDeviceToDevice);
  memory.resType = cudaResourceTypeLinear;
  memory.res.linear = {device, one_float, 16};
  show_samples("linear", Lookup::element, memory, sampling(cudaAddressModeClamp, false, false));
  memory.resType = cudaResourceTypePitch2D;
  memory.res.pitch2D = {device, one_float, 4, 4, 32};
  show_samples("pitched", Lookup::plane, memory, sampling(cudaAddressModeWrap, true, true));
}

GROUP(texture_formats) {
  const auto show = [](const char* name, cudaChannelFormatDesc format, Lookup lookup,
                       bool normalises) {
    cudaTextureDesc wanted = sampling(cudaAddressModeBorder, false, false);
    wanted.borderColor[0] = 0;
    wanted.readMode = normalises ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    show_samples(name, lookup, resource_of(filled_array(format, {4, 4, 0})), wanted, 4);
  };
  show("float", one_float, Lookup::plane, false);
  show("float4", cudaCreateChannelDesc<float4>(), Lookup::plane, false);
  show("half2", cudaCreateChannelDescHalf2(), Lookup::plane, false);
  show("int2", cudaCreateChannelDesc<int2>(), Lookup::integers, false);
  for (const bool normalises : {false, true}) {
    const Lookup lookup = normalises ? Lookup::plane : Lookup::integers;
    show("uchar4", cudaCreateChannelDesc<uchar4>(), lookup, normalises);
    show("char4", cudaCreateChannelDesc<char4>(), lookup, normalises);
    show("ushort", cudaCreateChannelDesc<unsigned short>(), lookup, normalises);
    show("short2", cudaCreateChannelDesc<short2>(), lookup, normalises);
  }
}

GROUP(texture_surfaces) {
  const cudaExtent extents[] = {{4, 0, 0}, {4, 2, 0}, {4, 2, 2}, {4, 0, 2}, {4, 2, 2}};
  auto* const results = reinterpret_cast<float*>(pinned_bytes());
  for (int shape = 0; shape < 5; ++shape) {
    for (const bool clamps : {true, false}) {
      const auto resource = resource_of(
          filled_array(one_float, extents[shape],
                       cudaArraySurfaceLoadStore | (shape >= 3 ? cudaArrayLayered : 0)));
      cudaSurfaceObject_t surface = 0;
      cudaCreateSurfaceObject(&surface, &resource);
      use_surface(shape, clamps, surface, results);
      std::printf("shape %d, clamps %d:", shape, clamps ? 1 : 0);
      for (int i = 0; i < surface_results; ++i) std::printf(" %g", results[i]);
      std::printf("\n");
    }
  }
}

GROUP(texture_surface_trap) {
  const auto resource = resource_of(filled_array(one_float, {4, 2, 0}, cudaArraySurfaceLoadStore));
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &resource);
  TRY(store_on_surface(surface, 12));
  TRY(store_on_surface(surface, 16));
}

}  // namespace trial
