#include "runtime/runtime.hpp"

#include <cstdio>
#include <cstdlib>

#include "execution/device.hpp"
#include "runtime/counts_report.hpp"
#include "runtime/host_watch.hpp"
#include "runtime/missing.hpp"

namespace sim {
namespace {

Runtime* started = nullptr;

/// Runs after the program's own exit handlers. A preloaded library also lands in programs that
/// never use CUDA, such as a shell, and must leave those alone.
[[gnu::destructor]] void finish() {
  if (started == nullptr) return;
  started->report_unnoticed_launch();
  report_counts(*started);
  if (started->reporter.faults() == 0) return;
  std::fflush(nullptr);
  std::_Exit(1);
}

}  // namespace

Runtime::Runtime() : memory(device::memory_bytes) {}

Runtime& runtime() {
  static Runtime& instance = []() -> Runtime& {
    started = new Runtime;
    watch_host(*started);
    return *started;
  }();
  return instance;
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t Runtime::wait_for(std::uint64_t work) {
  timeline.finish(work);
  sticky_error = kernel_error;
  return sticky_error;
}

void Runtime::report_unnoticed_launch() {
  if (!unnoticed_launch) return;
  reporter.report(
      {"bad-launch",
       unnoticed_launch->stack.line(),
       unnoticed_launch->reason + ", so it never ran, and nothing checked for the error",
       {},
       "a launch returns no status: check cudaGetLastError() straight after it"});
  unnoticed_launch.reset();
}

void Runtime::fail_unsupported(const std::string& what) {
  reporter.fail(
      {"unsupported", HostStack::here().line(), "the simulator cannot run " + what, {}, ""});
}

void missing_function(const char* name) { runtime().fail_unsupported(name); }

}  // namespace sim
