/// @file
/// Turns Ctrl-C into an exception, so that children are stopped and temporary files removed.
#pragma once

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace course::tool {

/// Not a `std::exception`: only `main` should catch it.
struct Interrupted {
  int signal;
};

/// The signal that asked the tool to stop, or 0.
inline std::atomic<int> pending_interrupt{0};

inline void watch_for_interrupts() {
  const auto remember = [](int signal) { pending_interrupt = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // What the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, remember) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

inline void throw_if_interrupted() {
  if (pending_interrupt != 0) throw Interrupted{pending_interrupt};
}

}  // namespace course::tool
