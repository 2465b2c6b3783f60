/// @file
/// The simulated card, as the runtime describes it.
#pragma once

#include <cuda_runtime_api.h>

#include <optional>

namespace sim {

cudaDeviceProp device_properties();

/// Nothing for a number that is no attribute.
std::optional<int> device_attribute(cudaDeviceAttr attribute);

}  // namespace sim
