/// @file
/// All that a lab's main.cpp needs. It defines program(), and the driver has the `main` that reads
/// the flags, shows the help, and turns an exception into a message and an exit code.
#pragma once

#include <driver/device.hpp>
#include <driver/flags.hpp>
#include <driver/messages.hpp>
#include <driver/versions.hpp>

#include <course/cpu_timer.hpp>
#include <course/transfers.hpp>

#include <array>
#include <memory>

/// What runs every lab's program and benchmark, from the tables that the lab declares.
namespace driver {

/// A lab's program.
struct Program {
  /// Joins the lab's two functions through one `Options`, which starts with its defaults.
  /// @param lab The lab's short name, such as "julia".
  /// @param about What the program does, for the help.
  /// @param flags_of Returns the flags that read into the options.
  /// @param run_with Does the work. It may take the options by value or by reference.
  template <typename Options, typename Run>
  Program(const char* lab, const char* about, Flags (*flags_of)(Options&), Run run_with)
      : name(lab), description(about) {
    const auto options = std::make_shared<Options>();
    flags = flags_of(*options);
    run = [options, run_with] { return run_with(*options); };
  }

  const char* name;                       ///< What its messages start with.
  const char* description;                ///< The first line of its help.
  Flags flags;                            ///< What it reads.
  std::function<course::ExitCode()> run;  ///< What it then does.
};

/// Returns the program. Each lab defines this, in app/main.cpp.
Program program();

}  // namespace driver
