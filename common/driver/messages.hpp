/// @file
/// What every lab's program says in the same way.
#pragma once

#include <course/exit_code.hpp>

#include <string>

namespace driver {

/// The lab's short name, such as "julia". The driver's `main` sets it.
inline std::string lab_name;

/// Prints `text` on standard error, as a warning of the lab's.
void warn(const std::string& text);

/// Is the same for a note, which tells of nothing that is wrong.
void note(const std::string& text);

/// Returns the words that send a user to `./course check`, to end a message with.
std::string see_check();

/// Returns the exit code of a program that ran every task, and says so unless `is_all_right`.
course::ExitCode verdict(bool is_all_right);

/// Prints the device's times, and how they compare with the `cpu_ms` of the same job.
void print_speed_up(double cpu_ms, double start_up_ms, double kernel_ms, double copy_ms);

/// On the simulator, says at once if a job of about `seconds` is long. `remedy` is what would be
/// quicker, besides a GPU.
void note_if_slow(double seconds, const std::string& remedy);

}  // namespace driver
