#include "system/gpu.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>

namespace course::tool {
namespace {

// From cuda.h. The driver is loaded by hand so that the tool also starts where there is none.
constexpr int success = 0;
constexpr int error_not_found = 500;
constexpr int error_no_device = 100;
constexpr int attribute_capability_major = 75;
constexpr int attribute_capability_minor = 76;

constexpr int oldest_architecture = 75;

template <typename... Arguments>
int call(void* driver, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  return function != nullptr ? function(arguments...) : error_not_found;
}

}  // namespace

Gpu find_gpu(const std::string& toolkit) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (driver == nullptr) return {.problem = "no NVIDIA driver is installed"};

  const int status = call(driver, "cuInit", 0U);
  if (status == error_no_device) return {.problem = "the NVIDIA driver sees no GPU"};
  if (status != success) {
    return {.problem = "the NVIDIA driver did not start (error " + std::to_string(status) + ")"};
  }

  int version = 0;
  call(driver, "cuDriverGetVersion", &version);
  if (version / 1000 < std::stoi(toolkit)) {
    return {.problem = fmt::format("the NVIDIA driver supports CUDA {}.{}, too old for toolkit {}",
                                   version / 1000, version % 1000 / 10, toolkit)};
  }

  int device = 0;
  if (call(driver, "cuDeviceGet", &device, 0) != success) {
    return {.problem = "the NVIDIA driver sees no GPU"};
  }
  std::array<char, 256> name{};
  int major = 0;
  int minor = 0;
  call(driver, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
  call(driver, "cuDeviceGetAttribute", &major, attribute_capability_major, device);
  call(driver, "cuDeviceGetAttribute", &minor, attribute_capability_minor, device);
  const int architecture = major * 10 + minor;
  if (architecture < oldest_architecture) {
    return {.problem = fmt::format("{} has compute capability {}.{}, and the course needs 7.5",
                                   name.data(), major, minor)};
  }
  return {.name = name.data(), .architecture = std::to_string(architecture)};
}

}  // namespace course::tool
