/// @file
/// The state behind the CUDA runtime's functions, and the frame that each of them runs in.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <mutex>
#include <optional>

#include "checks/counter.hpp"
#include "memory/global_memory.hpp"
#include "report/unsupported.hpp"
#include "runtime/registry.hpp"
#include "runtime/reporter.hpp"
#include "runtime/settings.hpp"
#include "runtime/timeline.hpp"

namespace sim {

/// A launch that failed. It becomes a fault if the program never asks for its error.
struct FailedLaunch {
  std::string reason;
  HostStack stack;
};

struct Runtime {
  Runtime();

  Settings settings = Settings::from_environment();
  Reporter reporter{settings.report_file};
  GlobalMemory memory;
  Registry registry{memory};
  Timeline timeline;
  CourseSimCounts counts{};
  Counter counter{counts};

  cudaError_t kernel_error = cudaSuccess;  ///< Of a kernel that the host has not waited for yet.
  cudaError_t sticky_error = cudaSuccess;  ///< What every call returns from then on.
  std::optional<FailedLaunch> unnoticed_launch;
  std::string launch_problem;  ///< Of the latest launch.
  bool refuses_next_launch = false;
  bool refuses_next_copy = false;

  std::mutex mutex;
  std::atomic<std::uint64_t> crossings = 0;  ///< Into and out of calls: odd while inside one.

  /// The host waits until the first `work` operations have finished, and learns of their errors.
  cudaError_t wait_for(std::uint64_t work);
  cudaError_t wait_for_all() { return wait_for(timeline.submitted()); }

  /// Turns an unnoticed launch into a fault.
  void report_unnoticed_launch();

  /// Reports what the simulator cannot do, at the caller's line, and ends the program.
  [[noreturn]] void fail_unsupported(const std::string& what);
};

/// Made at the first CUDA call and never destroyed, since destructors of statics call CUDA too.
Runtime& runtime();

/// What `cudaGetLastError` would return to this thread.
cudaError_t& last_error();

/// Runs `body(runtime)` alone, whatever other host threads do.
template <typename Body>
auto exclusively(Body body) {
  struct Crossing {
    Runtime& state;
    explicit Crossing(Runtime& entered) : state(entered) { ++state.crossings; }
    ~Crossing() { ++state.crossings; }
  };
  Runtime& state = runtime();
  const std::lock_guard lock(state.mutex);
  const Crossing crossing(state);
  try {
    return body(state);
  } catch (const Unsupported& problem) {
    state.fail_unsupported(problem.what());
  }
}

/// Runs `body(runtime)` as a CUDA call: not at all after a sticky error, and recording its own.
template <typename Body>
cudaError_t api_call(Body body) {
  const cudaError_t status = exclusively([&](Runtime& state) -> cudaError_t {
    return state.sticky_error != cudaSuccess ? state.sticky_error : body(state);
  });
  if (status != cudaSuccess && status != cudaErrorNotReady) last_error() = status;
  return status;
}

/// Hands a call's result to the caller, who may have passed no place for it.
template <typename T, typename Value>
cudaError_t give(T* place, Value value) {
  if (place == nullptr) return cudaErrorInvalidValue;
  *place = static_cast<T>(value);
  return cudaSuccess;
}

}  // namespace sim
