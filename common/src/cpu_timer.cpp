#include <course/cpu_timer.hpp>

#include <chrono>

namespace course {
namespace {

double now_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

}  // namespace

CpuTimer::CpuTimer() : start_ms_(now_ms()) {}

double CpuTimer::elapsed_ms() const { return now_ms() - start_ms_; }

}  // namespace course
