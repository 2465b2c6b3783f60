#include "system/process.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "system/activity.hpp"
#include "system/child.hpp"
#include "system/descriptor.hpp"
#include "system/interrupt.hpp"
#include "system/watchdog.hpp"

namespace course::tool {
namespace {

constexpr int tick_milliseconds = 20;

/// Appends what is waiting in the pipe, and closes it at its end.
void read_some(Descriptor& reader, std::string& text) {
  std::array<char, 65536> buffer;
  const ssize_t count = read(reader.get(), buffer.data(), buffer.size());
  if (count > 0) {
    text.append(buffer.data(), count);
  } else {
    reader.reset();
  }
}

/// Waits a tick at most for either pipe.
void collect(Pipe& output, Pipe& errors, Outcome& outcome) {
  std::array<pollfd, 2> pipes{{{output.reader.get(), POLLIN, 0}, {errors.reader.get(), POLLIN, 0}}};
  const bool is_ending = !output.reader.is_open() && !errors.reader.is_open();
  if (poll(pipes.data(), pipes.size(), is_ending ? 2 : tick_milliseconds) <= 0) return;
  if (pipes[0].revents != 0) read_some(output.reader, outcome.output);
  if (pipes[1].revents != 0) read_some(errors.reader, outcome.errors);
}

void record(int status, Outcome& outcome) {
  if (WIFEXITED(status)) outcome.exit_code = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) outcome.signal = WTERMSIG(status);
  if (outcome.signal == SIGXFSZ) outcome.exceeded = Exceeded::files;
}

/// A process that meets the cap is not stopped: an allocation fails, and it ends in its own words.
bool has_run_out_of_memory(const Outcome& outcome) {
  if (outcome.succeeded() || outcome.exceeded != Exceeded::nothing) return false;
  for (const std::string& line : split_lines(lower_case(outcome.errors))) {
    if (line.starts_with(' ')) continue;  // A compiler quotes source lines.
    for (const char* sign : {"out of memory", "memory exhausted", "memory allocation failure"}) {
      if (line.find(sign) != std::string::npos) return true;
    }
  }
  return false;
}

}  // namespace

Outcome run_captured(const Command& command) {
  throw_if_interrupted();
  Pipe output;
  Pipe errors;
  Child child(command, output.writer.get(), errors.writer.get());
  output.writer.reset();
  errors.writer.reset();

  Outcome outcome;
  Watchdog watchdog(child.id(), command);
  for (bool ended = false; !ended && outcome.exceeded == Exceeded::nothing;) {
    ended = child.has_ended();  // Asked first, so that the last words are still collected.
    collect(output, errors, outcome);
    throw_if_interrupted();
    outcome.exceeded = watchdog.check(outcome.output.size() + outcome.errors.size());
    note_waiting(steps_in(outcome.output));
  }
  outcome.cpu_seconds = watchdog.cpu_seconds();
  record(child.finish(), outcome);
  if (command.limits.memory_bytes > 0 && has_run_out_of_memory(outcome)) {
    outcome.exceeded = Exceeded::memory;
  }
  return outcome;
}

Outcome run_attached(const Command& command, int output) {
  Child child(command, output, STDERR_FILENO);
  while (!child.has_ended() && pending_interrupt == 0) poll(nullptr, 0, tick_milliseconds);
  throw_if_interrupted();
  Outcome outcome;
  record(child.finish(), outcome);
  return outcome;
}

}  // namespace course::tool
