/// @file
/// What the watch on host code needs, in a simulated program and in an answer's process.
#pragma once

#include <sys/time.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace sim {

using SignalHandler = void (*)(int, siginfo_t*, void*);

inline void handle_signal(int signal, SignalHandler handler, int flags) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | flags;
  sigaction(signal, &action, nullptr);
}

/// The course tool knows these words.
inline void say_out_of_memory() { std::fputs("out of memory\n", stderr); }

[[noreturn]] inline void end_out_of_memory() {
  say_out_of_memory();
  std::_Exit(EXIT_FAILURE);
}

/// For when a crash is a stack overflow.
inline void use_spare_stack() {
  static std::array<char, 256 * 1024> spare_stack;
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
}

/// Each second of processor time, so a busy machine does not count against anyone.
inline void call_each_second(SignalHandler handler) {
  handle_signal(SIGVTALRM, handler, SA_RESTART);
  const itimerval every_second{{1, 0}, {1, 0}};
  setitimer(ITIMER_VIRTUAL, &every_second, nullptr);
}

}  // namespace sim
