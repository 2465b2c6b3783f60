/// @file
/// The state behind the CUDA runtime's functions, and the frame that each of them runs in.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "checks/checks.hpp"
#include "checks/counts/counter.hpp"
#include "checks/host_guard.hpp"
#include "execution/scheduler.hpp"
#include "execution/survey.hpp"
#include "execution/unchecked_run.hpp"
#include "host/surroundings.hpp"
#include "memory/global_memory.hpp"
#include "rehearsal/rehearsal.hpp"
#include "report/signals.hpp"
#include "runtime/estimator.hpp"
#include "runtime/failed_calls.hpp"
#include "runtime/graphs/graph.hpp"
#include "runtime/host_mistakes.hpp"
#include "runtime/pools.hpp"
#include "runtime/progress.hpp"
#include "runtime/registry.hpp"
#include "runtime/reporter.hpp"
#include "runtime/settings.hpp"
#include "runtime/textures/arrays.hpp"
#include "runtime/timeline.hpp"
#include "runtime/unoptimised.hpp"
#include "trace/tracer.hpp"

namespace sim {

/// Picks one of the calls to come: the one that brings `left` from 1 to 0.
struct Countdown {
  std::uint32_t left = 0;

  bool ends_now() {
    if (left == 0) return false;
    return --left == 0;
  }
};

/// What a program may set for the whole device.
struct DeviceSettings {
  unsigned multiprocessors = device::multiprocessors;      ///< Only a test can lower this,
  unsigned threads_per_block = device::threads_per_block;  ///< or this.
  unsigned flags = cudaDeviceScheduleAuto;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::map<cudaLimit, std::size_t> limits = {
      {cudaLimitStackSize, 1024},           {cudaLimitPrintfFifoSize, 1 << 20},
      {cudaLimitMallocHeapSize, 8 << 20},   {cudaLimitDevRuntimePendingLaunchCount, 2048},
      {cudaLimitMaxL2FetchGranularity, 64}, {cudaLimitPersistingL2CacheSize, 0}};
};

/// An answer that runs in a process of its own; see judge/.
class Guest {
 public:
  /// Returns true if `address` stands for the answer's memory, and can be read and written now.
  virtual bool fetch_page(Address address) = 0;

  /// Asks its process about the memory that `address` stands for.
  virtual host::Surroundings surroundings_of(Address address) = 0;

  /// Lets its process end, and serves the calls that it makes on the way.
  virtual void finish() = 0;

  /// Makes a fault name a line of the answer, where it can.
  virtual void blame(Fault& fault) const = 0;

 protected:
  ~Guest() = default;
};

struct Runtime : FaultSink {
  /// A sample touches few of its pages, and the checks keep nothing for them.
  static constexpr std::uint64_t most_sampled_bytes = std::uint64_t{64} << 30;

  Settings settings = Settings::from_environment();
  Reporter reporter{settings.report_file};
  GlobalMemory memory{settings.model.samples ? most_sampled_bytes : device::memory_bytes};
  Registry registry{memory};
  UnoptimisedCode unoptimised{settings.unoptimised_files, registry, memory};
  Rehearsals rehearsals{settings.unset_uses};
  Progress progress{settings.progress_seconds, settings.long_run_advice};
  Estimator estimator{settings, registry};
  Checks checks{*this, !settings.model.samples};
  HostGuard guard{checks, *this};
  HostMistakes host_mistakes{*this};
  Timeline timeline{checks.log};
  Pools pools;
  Graphs graphs;
  std::map<Address, CudaArray> arrays;
  DeviceSettings device_settings;
  FailedCalls failed_calls;
  CourseSimCounts counts{};
  Counter counter{counts};
  std::unique_ptr<Tracer> tracer;  ///< Null unless the run is traced.

  cudaError_t kernel_error = cudaSuccess;  ///< Of a kernel that the host has not waited for yet.
  cudaError_t sticky_error = cudaSuccess;  ///< What every call returns from then on.
  FailedCalls::Failure failure;            ///< Of the call under way, if it fails.
  const Launch* launch = nullptr;          ///< While a kernel runs.
  Region* grid_workspace = nullptr;        ///< For cooperative launches.
  std::string launch_problem;              ///< Of the latest launch.
  std::uint64_t instructions = 0;          ///< That warps have run, polling included.
  std::vector<Time>
      printing_launches;  ///< The starts of those that the host may not have waited for.
  bool requires_reader_fences = false;
  bool reverses_order = false;
  Guest* guest = nullptr;
  bool serves_answer = false;  ///< The call under way is the guest's.
  Straggler next_straggler = Straggler::none;
  std::uint64_t overtaking_blocks = 0;  ///< Launch::overtaking_blocks, summed.
  std::optional<Survey> survey;
  std::optional<UncheckedRun> unchecked;
  Countdown launches_to_refusal;
  Countdown copies_to_refusal;
  Countdown timings_to_refusal;

  std::mutex mutex;
  std::atomic<std::uint64_t> crossings = 0;  ///< Into and out of calls: odd while inside one.

  /// Tells the fault, after any failed call that may have caused it. A fault that would stop a
  /// kernel on a GPU becomes the device's error; one that leaves no way on ends the program.
  void report(const Fault& fault) override;
  void report_failed_calls(bool is_going_badly);

  /// Tells the fault and ends the program: with 3 if it is `unsupported`, otherwise with 1.
  [[noreturn]] void fail(const Fault& fault);

  /// Reports what the simulator cannot do, at the caller's line, and ends the program.
  [[noreturn]] void fail_unsupported(const std::string& what);

  /// @name Each returns `error`, and notes the cause for the report that there may be
  /// @{
  /// For a call that could never work.
  cudaError_t refuse(cudaError_t error, std::string reason, std::string fix = "");
  /// For one whose symbol is none.
  cudaError_t refuse_symbol() {
    return refuse(cudaErrorInvalidSymbol, "is not given a __device__ or __constant__ variable",
                  "pass the variable itself. Do not pass its address, one of its elements, its "
                  "name in quotes, a buffer, or a parameter with the same name");
  }
  /// For one that a program may well try.
  cudaError_t decline(cudaError_t error, std::string reason, std::string fix = "");
  /// @}

  /// Like `wait_for`, but the first time that it is asked about work that is not over, it says so.
  cudaError_t query(const Frontier& frontier, bool& was_asked);

  /// The host waits until `frontier` has finished, and learns of any kernel's error.
  cudaError_t wait_for(const Frontier& frontier) { return wait_for(frontier, frontier); }
  /// It takes as long, but CUDA promises only that `finished` is over.
  cudaError_t wait_for(const Frontier& frontier, const Frontier& finished);
  cudaError_t wait_for_all() { return wait_for(checks.log.everything()); }

  /// Frees the region, and has the checks forget it.
  void free(Region& region);
};

/// Made at the first CUDA call and never destroyed, since destructors of statics call CUDA too.
Runtime& runtime();

/// Null until that first call.
inline std::atomic<Runtime*> started_runtime = nullptr;

/// What `cudaGetLastError` would return to this thread.
inline thread_local cudaError_t last_error = cudaSuccess;

/// Whether this thread holds the runtime's lock.
using host::is_inside_call;

/// Whether this thread runs a function that was put into a stream.
inline thread_local bool is_inside_host_function = false;

/// What cudaMalloc and its kin have in common.
cudaError_t allocate(Runtime& state, void** pointer, std::size_t size, Region::Kind kind);

/// The simulated card, as the runtime describes it.
cudaDeviceProp device_properties(Runtime& state);

/// Nothing for a number that is no attribute.
std::optional<int> device_attribute(Runtime& state, cudaDeviceAttr attribute);

/// Installs the signal handlers that watch host code.
void watch_host(Runtime& state);

/// @name Each reports host code that has crashed or runs for too long, and ends the program
/// @{
[[noreturn]] void fail_with_crash(int signal, Address address, SourceLine where);
[[noreturn]] void fail_with_stall(SourceLine where);
/// @}

/// Sets the runtime's `tracer`.
void start_tracing(Runtime& state);

/// The log's current work, as the tracer takes it.
QueuedWork queued_work(Runtime& state, std::string name);

/// Adds the counts to the report file, if there is one. Called once, when the program ends.
void report_counts(Runtime& state);

/// The end of every runtime function that is not implemented; see RuntimeSymbols.cmake.
[[noreturn]] void missing_function(const char* name);

void use_per_thread_stream(bool does);

/// While it exists, this thread is inside a call and holds the runtime's lock.
class Crossing {
 public:
  explicit Crossing(Runtime& state) : state_(state), lock_(state.mutex) {
    ++state_.crossings;
    is_inside_call = true;
  }
  ~Crossing() {
    is_inside_call = false;
    ++state_.crossings;
  }

 private:
  Runtime& state_;
  std::lock_guard<std::mutex> lock_;
};

/// Runs `body(runtime)` alone, whatever other host threads do.
template <typename Body>
auto exclusively(Body body) {
  Runtime& state = runtime();
  const Crossing crossing(state);
  try {
    return body(state);
  } catch (const Unsupported& problem) {
    state.fail_unsupported(problem.what());
  } catch (const std::bad_alloc&) {
    if (state.guest != nullptr) end_out_of_memory();  // The judge's memory is capped.
    state.fail_unsupported("this call: the machine is out of memory");
  }
}

/// What `api_call` does, in a function that is compiled only once. It runs `call(body, runtime)`.
cudaError_t run_api_call(cudaError_t (*call)(void*, Runtime&), void* body);

/// Runs `body(runtime)` as a CUDA call: not at all after a sticky error, and recording its own.
template <typename Body>
cudaError_t api_call(Body body) {
  const auto call = [](void* any, Runtime& state) -> cudaError_t {
    return (*static_cast<Body*>(any))(state);
  };
  return run_api_call(call, &body);
}

/// The same for `body(runtime, stream)`, if the stream exists.
template <typename Body>
cudaError_t stream_call(cudaStream_t handle, Body body) {
  return api_call([&](Runtime& state) -> cudaError_t {
    Timeline::Stream* const stream = state.timeline.stream(handle);
    if (stream != nullptr) return body(state, *stream);
    return state.refuse(cudaErrorInvalidResourceHandle, "names a stream that does not exist",
                        "create the stream first, and destroy it only after its last use");
  });
}

/// Hands a call's result to the caller, who may have passed no place for it.
template <typename T, typename Value>
cudaError_t give(T* place, Value value) {
  if (place == nullptr) return cudaErrorInvalidValue;
  *place = static_cast<T>(value);
  return cudaSuccess;
}

}  // namespace sim
