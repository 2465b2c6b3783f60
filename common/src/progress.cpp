#include <course/progress.hpp>

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <utility>

namespace course {

Progress::Progress(std::string name)
    : name_(std::move(name)), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (is_terminal_ && has_shown_) std::fputs("\r\033[K", stderr);
}

void Progress::update(double share) {
  const double ms = timer_.elapsed_ms();
  if (ms < next_ms_ || share <= 0 || share >= 1) return;
  next_ms_ = ms + (is_terminal_ ? 200 : 5000);
  has_shown_ = true;
  const std::string left = rough_duration(ms / 1000 * (1 - share) / share);
  std::fprintf(stderr, "%s%s: %d%%, about %s left%s", is_terminal_ ? "\r" : "", name_.c_str(),
               static_cast<int>(100 * share), left.c_str(), is_terminal_ ? "\033[K" : "\n");
}

std::string rough_duration(double seconds) {
  const auto say = [](double count, const char* unit) {
    return std::to_string(std::llround(count)) + unit;
  };
  if (seconds < 100) return say(std::ceil(seconds), " s");
  if (seconds < 100 * 60) return say(seconds / 60, " min");
  if (seconds < 48 * 3600) return say(seconds / 3600, " hours");
  return say(seconds / (24 * 3600), " days");
}

}  // namespace course
