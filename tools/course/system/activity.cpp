#include "system/activity.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <mutex>
#include <utility>

#include "system/terminal.hpp"

namespace course::tool {
namespace {

constexpr double silent_seconds = 4;
constexpr double pause_seconds = 2;  // With no wait for this long, the next one is a new wait.

std::mutex activity_mutex;
std::string activity = "Working";
double wait_began_at = 0;
double last_waited_at = 0;

bool is_main_thread() { return gettid() == getpid(); }

}  // namespace

Activity::Activity(std::string what) {
  const std::lock_guard lock(activity_mutex);
  if (is_main_thread()) outer_ = std::exchange(activity, std::move(what));
}

Activity::~Activity() {
  const std::lock_guard lock(activity_mutex);
  if (is_main_thread()) activity = outer_;
}

void note_waiting(const std::string& steps) {
  const std::lock_guard lock(activity_mutex);
  const double time = seconds_now();
  if (time - std::exchange(last_waited_at, time) > pause_seconds) wait_began_at = time;
  if (time - std::max(wait_began_at, last_printed_at()) < silent_seconds) return;
  print_progress(fmt::format("{}... {}({:.0f} s)", activity, steps.empty() ? "" : steps + " ",
                             time - wait_began_at));
}

std::string steps_in(const std::string& output) {
  if (output.size() < 2 || !output.ends_with('\n')) return "";
  const std::size_t line = output.rfind('\n', output.size() - 2) + 1;
  const std::size_t end = output.find_first_not_of(" 0123456789/%", line + 1);
  const bool has_steps = output[line] == '[' && end != std::string::npos && output[end] == ']';
  // Ninja counts its look for new files as a build of its own.
  return has_steps && output[line + 1] != '0' ? output.substr(line, end + 1 - line) : "";
}

}  // namespace course::tool
