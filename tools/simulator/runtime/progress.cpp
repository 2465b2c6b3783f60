#include "runtime/progress.hpp"

#include <fmt/format.h>

namespace sim {
namespace {

constexpr double longest_pause = 30;
constexpr double too_long = 5 * 60;

std::string duration_in_words(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 100 * 60) return fmt::format("{:.0f} minutes", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.0f} hours", seconds / 3600);
  return fmt::format("{:.0f} days", seconds / (24 * 3600));
}

}  // namespace

double Progress::launch_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_at_).count();
}

void Progress::on_launch_start(const Launch& /*launch*/) {
  started_at_ = std::chrono::steady_clock::now();
  ended_blocks_ = 0;
  ++launches_;
}

void Progress::on_block_end(const Block& block) {
  ++ended_blocks_;
  look(*block.warps.front().launch);
}

void Progress::on_launch_end(const Launch& /*launch*/) { earlier_seconds_ += launch_seconds(); }

void Progress::look(const Launch& launch) {
  const double seconds = launch_seconds();
  if (earlier_seconds_ + seconds < next_at_) return;
  next_at_ = earlier_seconds_ + seconds + pause_;
  pause_ = std::min(2 * pause_, longest_pause);
  std::fflush(stdout);
  if (seconds < 1) {  // Only the program knows how many more launches it will make.
    fmt::print(stderr,
               "simulator: note: kernels have run for {}, and launch {} is under way ({}).\n",
               duration_in_words(earlier_seconds_ + seconds), launches_, launch.kernel.name);
    return;
  }
  // If none has ended, the resident blocks may be about to.
  const std::uint64_t blocks = volume(launch.shape.grid);
  const std::uint64_t done = ended_blocks_ != 0
                                 ? ended_blocks_
                                 : std::min(blocks, room_for_blocks(launch.kernel, launch.shape));
  const double left = seconds * static_cast<double>(blocks - done) / static_cast<double>(done);
  const std::string outlook =
      left == 0 ? ""
                : fmt::format(" It needs {} {} more.", ended_blocks_ != 0 ? "about" : "at least",
                              duration_in_words(left));
  fmt::print(stderr, "simulator: note: kernel {} has finished {} of {} blocks in {}.{}\n",
             launch.kernel.name, ended_blocks_, blocks, duration_in_words(seconds), outlook);
  if (left > too_long && !advice_.empty()) fmt::print(stderr, "  {}\n", std::exchange(advice_, ""));
}

}  // namespace sim
