/// @file
/// The simulated card, as the runtime describes it.
#pragma once

#include "runtime/runtime.hpp"

namespace sim {

cudaDeviceProp device_properties(Runtime& state);

/// Nothing for a number that is no attribute.
std::optional<int> device_attribute(Runtime& state, cudaDeviceAttr attribute);

}  // namespace sim
