/// @file
/// CUDA arrays, which hold the images of textures and surfaces.
#pragma once

#include <cuda_runtime_api.h>

#include <optional>

#include "memory/texture.hpp"

namespace sim {

/// It is an ordinary buffer, with row after row. Its handle is the buffer's address.
struct CudaArray {
  Image image;
  cudaChannelFormatDesc channels{};
  cudaExtent extent{};
  unsigned flags = 0;
};

struct Runtime;

/// An image of one texel; nothing, with the reason noted, if a texture cannot have that format.
std::optional<Image> image_with(Runtime& state, const cudaChannelFormatDesc& channels);

/// Null, with the reason noted, if there is no such array.
const CudaArray* array_at(Runtime& state, cudaArray_const_t handle);

}  // namespace sim
