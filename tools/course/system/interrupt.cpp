#include "system/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace course::tool {
namespace {

std::atomic<int> received{0};

void remember(int signal) { received = signal; }

}  // namespace

void watch_for_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // What the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, remember) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

int pending_interrupt() { return received; }

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{received};
}

}  // namespace course::tool
