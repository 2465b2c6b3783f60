/// @file
/// Finds the line of host code that is running.
#pragma once

#include <vector>

#include "report/fault.hpp"

namespace sim {

/// The calls under way in an answer's process.
struct AnswerStack {
  std::vector<std::uint64_t> offsets;  ///< Into its library.
  std::string cuda_call;               ///< Empty if it is calling the tests.

  bool operator==(const AnswerStack&) const = default;

  static inline const char* library = nullptr;
  /// While the judge works for the answer, it is the answer's line that a fault should name.
  static inline const AnswerStack* served = nullptr;
};

/// A host call stack. Taking one is cheap; turning it into a line is not, and waits for a fault.
class HostStack {
 public:
  /// While a node of a graph runs, the stack that added it stands for the caller's.
  static inline thread_local const HostStack* replayed = nullptr;

  /// The caller's stack.
  static HostStack here();

  /// The stack of the code that a signal interrupted at `instruction`.
  static HostStack interrupted_at(void* instruction);

  /// The innermost line that is not in a library, or no line if the program was built without -g.
  [[nodiscard]] SourceLine line() const;

  /// The runtime function that the program called, such as "cudaMemcpy".
  [[nodiscard]] std::string cuda_call() const;

  /// Under the judge: whether the tests made this call for themselves, so a student cannot change
  /// it.
  [[nodiscard]] bool is_given() const {
    return AnswerStack::library != nullptr && answer_ == AnswerStack{} && !empty();
  }

  [[nodiscard]] bool empty() const { return instructions_.empty() && answer_.cuda_call.empty(); }
  bool operator==(const HostStack&) const = default;

 private:
  [[nodiscard]] SourceLine look_up() const;

  std::vector<char*> instructions_;
  AnswerStack answer_;
};

/// The file of the program that the simulator is in, by a path that a child can open too.
std::string own_file();

/// A runtime function as a program names it, without the ending that the header may add.
std::string plain_call(const std::string& symbol);

}  // namespace sim
