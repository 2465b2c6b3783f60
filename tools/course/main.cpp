// The course tool. ./course builds it and hands over; docs/students/commands.md is its manual.

#include <csignal>

#include "command_line.hpp"
#include "system/error.hpp"
#include "system/files.hpp"
#include "system/interrupt.hpp"
#include "system/terminal.hpp"

int main(int argc, char** argv) {
  using namespace course::tool;
  watch_for_interrupts();
  try {
    const int exit_code = dispatch(argc, argv);
    throw_if_interrupted();
    return exit_code;
  } catch (const Interrupted& interrupt) {
    // Dying of the signal, now that all is cleaned up, also stops a script that called the tool.
    std::signal(interrupt.signal, SIG_DFL);
    std::raise(interrupt.signal);
    return 128 + interrupt.signal;
  } catch (const Error& error) {
    print_progress("course: " + shorten_paths(error.what()));
    return error.exit_code();
  } catch (const std::exception& error) {
    print_progress(std::string("course: ") + error.what());
    return exit_missing;
  }
}
