/// @file
/// What the simulator has to say about a program, and where it says it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sim {

struct SourceLine {
  std::string file;  ///< Empty when the program has no line information.
  unsigned line = 0;

  bool operator==(const SourceLine&) const = default;
};

struct Note {
  SourceLine where;
  std::string text;
};

struct Fault {
  std::string kind;  ///< Such as `out-of-bounds`.
  SourceLine where;
  std::string message;
  std::vector<Note> notes;
  std::string fix;
  SourceLine other{};       ///< The second line, if the fault is between two.
  bool is_warning = false;  ///< Costs no points, and leaves the exit code alone.
};

/// True for faults of one kind on the same line, or between the same two.
bool is_same_mistake(const Fault& a, const Fault& b);

/// Receives faults. The runtime prints them; tests collect them.
class FaultSink {
 public:
  virtual ~FaultSink() = default;
  virtual void report(const Fault& fault) = 0;
};

/// True for files that a learner did not write: the toolkit, the system and `common`.
bool is_library_file(std::string_view path);

std::string format_note(const Note& note);

/// The fault as a compiler would print it, with the source line if the file can be read.
std::string format_fault(const Fault& fault);

}  // namespace sim
