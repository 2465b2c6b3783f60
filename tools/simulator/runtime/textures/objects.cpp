// Making texture and surface objects.
#include <fmt/format.h>

#include "runtime/runtime.hpp"

namespace sim {
namespace {

cudaError_t describe_linear(Runtime& state, const void* start,
                            const cudaChannelFormatDesc& channels, std::size_t width,
                            std::size_t height, std::size_t pitch, Image& image) {
  const std::optional<Image> format = image_with(state, channels);
  if (!format) return cudaErrorInvalidChannelDescriptor;
  image = *format;
  image.start = reinterpret_cast<Address>(start);
  image.size = {height == 0 ? width / image.texel_bytes() : width, std::max<std::size_t>(height, 1),
                1};
  image.pitch = pitch;
  if (start == nullptr || image.size[0] == 0 || image.size[0] > UINT32_MAX ||
      height > device::largest_texture[1]) {
    return state.refuse(cudaErrorInvalidValue, "is not given a buffer, or its size");
  }
  if (image.start % device::texture_alignment != 0 ||
      pitch % device::texture_pitch_alignment != 0) {
    return state.refuse(cudaErrorInvalidValue,
                        fmt::format("needs a start that is a multiple of {} bytes, and a pitch "
                                    "that is a multiple of {}",
                                    device::texture_alignment, device::texture_pitch_alignment),
                        "allocate an image with cudaMallocPitch, and give the width in elements");
  }
  return cudaSuccess;
}

cudaError_t describe_image(Runtime& state, const cudaResourceDesc& resource, Image& image) {
  const auto& linear = resource.res.linear;
  const auto& pitched = resource.res.pitch2D;
  switch (resource.resType) {
    case cudaResourceTypeLinear:
      return describe_linear(state, linear.devPtr, linear.desc, linear.sizeInBytes, 0, 0, image);
    case cudaResourceTypePitch2D:
      if (pitched.height == 0) return cudaErrorInvalidValue;
      return describe_linear(state, pitched.devPtr, pitched.desc, pitched.width, pitched.height,
                             pitched.pitchInBytes, image);
    case cudaResourceTypeArray: break;
    default: return cudaErrorInvalidValue;
  }
  const CudaArray* const found = array_at(state, resource.res.array.array);
  if (found == nullptr) return cudaErrorInvalidResourceHandle;
  image = found->image;
  return cudaSuccess;
}

cudaError_t describe_sampling(Runtime& state, const cudaTextureDesc& wanted, bool is_linear_memory,
                              Texture& texture) {
  const bool is_float = texture.image.format == Image::Format::is_float;
  const bool wants_floats = wanted.readMode == cudaReadModeNormalizedFloat;
  if (wants_floats && (is_float || texture.image.channel_bytes == 4)) {
    return state.refuse(
        cudaErrorInvalidNormSetting,
        "asks for cudaReadModeNormalizedFloat, which is only for integers of 8 or 16 bits",
        "use cudaReadModeElementType");
  }
  texture.normalises_values = wants_floats;
  if (is_linear_memory) return cudaSuccess;  // It has no filter, and gives 0 outside.
  texture.filters = wanted.filterMode == cudaFilterModeLinear;
  if (texture.filters && !is_float && !wants_floats) {
    return state.refuse(cudaErrorInvalidFilterSetting, "asks for linear filtering of integers",
                        "read them with cudaReadModeNormalizedFloat, or use cudaFilterModePoint");
  }
  if (wanted.sRGB != 0 || wanted.seamlessCubemap != 0)
    state.fail_unsupported("textures in sRGB, or seamless cube maps");
  texture.has_normalised_coordinates = wanted.normalizedCoords != 0;
  for (unsigned axis = 0; axis < texture.edges.size(); ++axis) {
    if (wanted.addressMode[axis] > cudaAddressModeBorder) return cudaErrorInvalidValue;
    const bool repeats = wanted.addressMode[axis] == cudaAddressModeWrap ||
                         wanted.addressMode[axis] == cudaAddressModeMirror;
    texture.edges[axis] = repeats && !texture.has_normalised_coordinates
                              ? Texture::Edge::clamp
                              : static_cast<Texture::Edge>(wanted.addressMode[axis]);
  }
  std::ranges::copy(wanted.borderColor, texture.border.begin());
  return cudaSuccess;
}

/// A handle is never used again, so a stale one is always noticed.
cudaError_t add_object(Runtime& state, const Texture& texture, unsigned long long* handle) {
  static std::uint64_t made = 0;
  return give(handle, state.memory.textures.emplace(++made, texture).first->first);
}

cudaError_t remove_object(std::uint64_t handle) {
  return api_call([&](Runtime& state) {
    state.memory.textures.erase(handle);
    return cudaSuccess;
  });
}

}  // namespace
}  // namespace sim

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  return sim::api_call([&](sim::Runtime& state) {
    if (handle == nullptr || resource == nullptr) return cudaErrorInvalidValue;
    if (sampling == nullptr) return cudaErrorInvalidResourceHandle;
    if (view != nullptr) state.fail_unsupported("a texture with a resource view");
    sim::Texture texture;
    cudaError_t status = sim::describe_image(state, *resource, texture.image);
    if (status == cudaSuccess)
      status = sim::describe_sampling(state, *sampling, resource->resType == cudaResourceTypeLinear,
                                      texture);
    return status != cudaSuccess ? status : sim::add_object(state, texture, handle);
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* handle, const cudaResourceDesc* resource) {
  return sim::api_call([&](sim::Runtime& state) {
    if (handle == nullptr || resource == nullptr) return cudaErrorInvalidValue;
    if (resource->resType != cudaResourceTypeArray) {
      return state.refuse(cudaErrorInvalidValue, "is not given a CUDA array",
                          "a surface needs an array from cudaMallocArray");
    }
    sim::Texture surface{.image = {}, .is_surface = true};
    const cudaError_t status = sim::describe_image(state, *resource, surface.image);
    return status != cudaSuccess ? status : sim::add_object(state, surface, handle);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  return sim::remove_object(handle);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t handle) {
  return sim::remove_object(handle);
}
