// A libcuda.so.1 that answers the tool's few questions with what the environment says.

#include <cstdio>
#include <cstdlib>

namespace {

int setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? static_cast<int>(std::strtol(value, nullptr, 10)) : 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are the driver's.
extern "C" {

int cuInit(unsigned /*flags*/) { return setting("FAKE_STATUS"); }

int cuDriverGetVersion(int* version) {
  *version = setting("FAKE_VERSION");
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetName(char* name, int size, int /*device*/) {
  std::snprintf(name, size, "Fake GPU");
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
  constexpr int capability_major = 75;
  const int architecture = setting("FAKE_ARCHITECTURE");
  *value = attribute == capability_major ? architecture / 10 : architecture % 10;
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
