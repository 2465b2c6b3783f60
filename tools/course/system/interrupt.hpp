/// @file
/// Turns Ctrl-C into an exception, so that children are stopped and temporary files removed.
#pragma once

namespace course::tool {

/// Not a `std::exception`: only `main` should catch it.
struct Interrupted {
  int signal;
};

void watch_for_interrupts();

/// The signal that asked the tool to stop, or 0.
int pending_interrupt();

void throw_if_interrupted();

}  // namespace course::tool
