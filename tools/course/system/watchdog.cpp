#include "system/watchdog.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "system/descriptor.hpp"

namespace course::tool {
namespace {

double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

struct Usage {
  bool is_asleep = false;
  double cpu_seconds = 0;
  std::size_t memory_bytes = 0;
};

/// Reads fields 3, 14, 15 and 24 of /proc/PID/stat; see proc(5).
Usage usage_of(pid_t process) {
  const std::string path = "/proc/" + std::to_string(process) + "/stat";
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1024> text{};
  if (read(file.get(), text.data(), text.size() - 1) <= 0) return {};
  const char* after_name = std::strrchr(text.data(), ')');
  char state = 0;
  unsigned long user = 0, kernel = 0, pages = 0;
  constexpr const char* fields =
      ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lu %lu %*s %*s %*s %*s %*s %*s %*s %*s %lu";
  if (after_name == nullptr ||
      std::sscanf(after_name, fields, &state, &user, &kernel, &pages) < 4) {
    return {};
  }
  return {.is_asleep = state == 'S' || state == 'T',
          .cpu_seconds = static_cast<double>(user + kernel) / sysconf(_SC_CLK_TCK),
          .memory_bytes = pages * sysconf(_SC_PAGESIZE)};
}

template <typename Amount>
bool is_over(Amount amount, Amount limit) {
  return limit > 0 && amount > limit;
}

}  // namespace

Watchdog::Watchdog(pid_t process, const Limits& limits)
    : process_(process), limits_(limits), started_at_(now()) {}

double Watchdog::elapsed_seconds() const { return now() - started_at_; }

Exceeded Watchdog::check(std::size_t output_bytes) {
  const Usage usage = usage_of(process_);
  const double elapsed = elapsed_seconds();
  // A process that waits for a core or a disk on a busy machine is not idle.
  if (!usage.is_asleep || usage.cpu_seconds > cpu_seconds_) last_busy_at_ = elapsed;
  cpu_seconds_ = usage.cpu_seconds;

  if (is_over(output_bytes, limits_.output_bytes)) return Exceeded::output;
  if (is_over(usage.memory_bytes, limits_.memory_bytes)) return Exceeded::memory;
  if (is_over(usage.cpu_seconds, limits_.cpu_seconds)) return Exceeded::cpu_time;
  if (is_over(elapsed - last_busy_at_, limits_.idle_seconds)) return Exceeded::idle_time;
  if (is_over(elapsed, limits_.wall_seconds)) return Exceeded::wall_time;
  return Exceeded::nothing;
}

}  // namespace course::tool
