/// @file
/// Runs PTX on a real GPU, through the driver.
#pragma once

#include <string>

#include "operands.hpp"

namespace conformance {

/// The card's name. @throws std::runtime_error if there is no usable one.
std::string gpu_name();

/// Runs the kernel `test` of `ptx` on `buffer`, and returns what the buffer became.
Words run_on_gpu(const std::string& ptx, Words buffer);

}  // namespace conformance
