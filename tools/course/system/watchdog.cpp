#include "system/watchdog.hpp"

#include <algorithm>

#include "system/files.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

/// The kernel counts time no finer, and a child that prints would be measured for every line.
constexpr double least_seconds_apart = 0.01;

/// Even an empty file counts for something, so that their number is limited too.
bool holds_more_than(const fs::path& folder, std::size_t limit) {
  constexpr std::size_t least_file_bytes = 64 << 10;
  std::size_t bytes = 0;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone), end; !gone && entry != end && bytes <= limit;
       entry.increment(gone)) {
    std::error_code no_size;
    const std::size_t size = entry->file_size(no_size);
    bytes += std::max(no_size ? 0 : size, least_file_bytes);
  }
  return bytes > limit;
}

template <typename Amount>
bool is_over(Amount amount, Amount limit) {
  return limit > 0 && amount > limit;
}

}  // namespace

Watchdog::Watchdog(pid_t process, const Command& command)
    : process_(process),
      limits_(command.limits),
      folder_(command.folder),
      started_at_(seconds_now()) {}

Exceeded Watchdog::check(std::size_t output_bytes) {
  if (limits_ == Limits{}) return Exceeded::nothing;
  if (is_over(output_bytes, limits_.output_bytes)) return Exceeded::output;
  const double elapsed = seconds_now() - started_at_;
  if (elapsed - checked_at_ < least_seconds_apart) return Exceeded::nothing;

  const Usage usage = usage_of_tree(process_);
  // A process that waits for a core or a disk on a busy machine is not idle.
  const double cpu_used = std::max(usage.cpu_seconds - cpu_seconds_, 0.0);
  if (usage.is_asleep) idle_seconds_ += std::max(elapsed - checked_at_ - cpu_used, 0.0);
  checked_at_ = elapsed;
  cpu_seconds_ = std::max(cpu_seconds_, usage.cpu_seconds);

  if (is_over(usage.threads, limits_.threads)) return Exceeded::threads;
  if (is_over(usage.memory_bytes, limits_.memory_bytes)) return Exceeded::memory;
  if (is_over(usage.cpu_seconds, limits_.cpu_seconds)) return Exceeded::cpu_time;
  if (is_over(idle_seconds_, limits_.idle_seconds)) return Exceeded::idle_time;
  if (is_over(elapsed, limits_.wall_seconds)) return Exceeded::wall_time;
  const bool watches_folder = limits_.file_bytes > 0 && !folder_.empty();
  if (watches_folder && holds_more_than(folder_, limits_.file_bytes)) return Exceeded::files;
  return Exceeded::nothing;
}

}  // namespace course::tool
