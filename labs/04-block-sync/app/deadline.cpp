#include "app/deadline.hpp"

#include <course/exit_code.hpp>

#include <unistd.h>

#include <csignal>
#include <string_view>

namespace block_sync {
namespace {

/// A signal's handler may call only a few plain functions, so nothing is formatted here.
void give_up(int /*signal*/) {
  constexpr std::string_view message =
      "block-sync: error: a kernel has missed its deadline, and may be waiting for ever. "
      "`./course check block-sync` finds the line.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(course::exit_wrong);
}

}  // namespace

Deadline::Deadline(unsigned seconds) {
  std::signal(SIGALRM, give_up);
  alarm(seconds);
}

Deadline::~Deadline() { alarm(0); }

}  // namespace block_sync
