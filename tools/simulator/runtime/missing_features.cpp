// Names the feature that a runtime function belongs to, if the simulator does not have it.
#include <fmt/format.h>

#include <string_view>

#include "runtime/runtime.hpp"

namespace sim {
namespace {

/// The first part that is in the function's name decides.
constexpr std::pair<std::string_view, std::string_view> features[] = {
    {"Graphics", "sharing memory with a graphics library"},
    {"cudaGL", "sharing memory with a graphics library"},
    {"EGL", "sharing memory with a graphics library"},
    {"VDPAU", "sharing memory with a graphics library"},
    {"External", "sharing memory with a graphics library"},
    {"Conditional", "conditional nodes in a graph"},
    {"UserObject", "user objects in a graph"},
    {"Graph", "a less common way to build, change or inspect a graph"},
    {"Capture", "to inspect or change a capture while it is under way"},
    {"Mipmap", "mipmapped textures"},
    {"Ipc", "sharing between processes"},
    {"Export", "sharing between processes"},
    {"Import", "sharing between processes"},
    {"Peer", "work on several GPUs"},
    {"Access", "work on several GPUs"},
    {"DriverEntryPoint", "the driver API"},
    {"FuncBySymbol", "the driver API"},
    {"Library", "loading kernels at run time"},
    {"Cluster", "clusters of blocks, which need compute capability 9.0"}};

}  // namespace

void missing_function(const char* name) {
  const std::string call = plain_call(name);
  for (const auto& [part, feature] : features) {
    if (call.find(part) == std::string::npos) continue;
    runtime().fail_unsupported(
        fmt::format("this program, which needs {} (it calls {})", feature, call));
  }
  runtime().fail_unsupported(call);
}

}  // namespace sim
