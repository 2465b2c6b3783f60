/// @file
/// One translation unit's device code, loaded.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "memory/global_memory.hpp"
#include "program/kernel.hpp"
#include "ptx/syntax.hpp"

namespace sim {

class KernelBuilder;

/// Gives an instruction its meaning. One that it does not know stops the kernel only if it is
/// reached.
using Decode = std::pair<Instruction, Dataflow> (*)(const ptx::Instruction&, KernelBuilder&);

/// Under the judge, an answer's code is not trusted: no name or line of it relaxes a check, and it
/// cannot reach the tests' own memory.
enum class Author : std::uint8_t { program, answer };

class Module {
 public:
  /// Parses `text`, which must outlive the module, and gives its variables their first values.
  /// If it is another build of `original`, it shares that one's variables and addresses of
  /// functions.
  /// @throws Unsupported
  Module(std::string_view text, GlobalMemory& memory, Decode decode,
         Author author = Author::program, const Module* original = nullptr);
  ~Module();

  /// The kernel with this mangled name, decoded when it is first asked for.
  /// @throws Unsupported if there is none.
  const Kernel& kernel(std::string_view name);

  /// The `__device__`, `__constant__` or `__managed__` variable with this name; null if none.
  /// @throws Unsupported if its definition could not be read.
  [[nodiscard]] Region* variable(std::string_view name) const;

  /// Gives the variables their first values again, and leaves them where they are.
  void reset_variables();

  /// The address of a variable or a function.
  [[nodiscard]] std::optional<Address> address_of(std::string_view name) const;

  [[nodiscard]] const ptx::Module& syntax() const { return syntax_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] bool is_answers() const { return author_ == Author::answer; }

  /// If set, returns the module that defines a function which this one only declares, or null.
  std::function<const Module*(std::string_view name)> find_elsewhere;

 private:
  void initialise(const ptx::Variable& variable);
  void require_readable(std::string_view name) const;

  std::string_view text_;
  Decode decode_;
  Author author_;
  ptx::Module syntax_;
  std::map<std::string_view, Region*> variables_;
  std::map<std::string_view, Address> function_addresses_;
  std::map<std::string_view, Kernel> kernels_;
};

}  // namespace sim
