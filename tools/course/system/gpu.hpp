/// @file
/// Asks the NVIDIA driver, if there is one, whether the course can run on this machine's GPU.
#pragma once

#include <string>

namespace course::tool {

struct Gpu {
  std::string name = {};
  std::string architecture = {};  ///< Such as "90".
  std::string problem = {};       ///< Why it cannot be used; empty if it can.

  bool is_usable() const { return problem.empty(); }
};

/// Describes device 0. `toolkit` is nvcc's version, such as "13.0.88".
Gpu find_gpu(const std::string& toolkit);

}  // namespace course::tool
