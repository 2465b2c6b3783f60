/// @file
/// A PTX module as written. Its names are views into the text, which must outlive it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ptx/type.hpp"

namespace sim::ptx {

struct Number {
  enum class Kind : std::uint8_t { integer, binary32, binary64 };
  Kind kind = Kind::integer;
  std::uint64_t bits = 0;

  /// The number's bits as a value of `type`.
  [[nodiscard]] std::uint64_t as(Type type) const;
};

/// A name, a number, or `name+number`.
struct Term {
  std::string_view name;
  Number number;
  bool negated = false;        ///< `!%p1`
  bool is_upper_half = false;  ///< Of a 128-bit register.
};

struct Operand {
  enum class Kind : std::uint8_t {
    single,   ///< `%r1`
    pair,     ///< `%r1|%p1`
    address,  ///< `[%rd1+4]`
    vector,   ///< `{%f1, %f2}`
    list      ///< `(param0, param1)`
  };
  Kind kind = Kind::single;
  std::vector<Term> terms;
};

struct Position {
  std::uint32_t file = 0;
  std::uint32_t line = 0;
};

struct Instruction {
  std::string_view opcode;  ///< With its modifiers: `ld.global.f32`.
  std::optional<Term> guard;
  std::vector<Operand> operands;
  std::vector<Position> positions;  ///< Its source line, then each call that it was inlined into.
  bool has_borrowed_line = false;   ///< It has none of its own, and got the one before it.
  std::string problem{};            ///< Why the statement could not be read, if it could not.
  bool stays_rolled = false;        ///< It begins a loop that the assembler must not unroll.
  bool begins_line = false;         ///< The text names a source line straight before it.
};

/// The first value of one element of a variable.
struct Initial {
  std::uint64_t index = 0;
  Term value;
  std::uint64_t mask = UINT64_MAX;  ///< `0xFF00(name)` is the second byte of an address.
};

struct Variable {
  std::string_view name;
  Space space = Space::global;
  Type type;
  std::uint32_t alignment = 1;
  std::uint64_t size = 0;        ///< In bytes; 0 for `name[]`.
  std::uint32_t name_count = 0;  ///< 5 for `%r<5>`, which declares `%r0` to `%r4`.
  bool managed = false;
  std::vector<Initial> initialiser;  ///< The other elements are zero.
};

struct Label {
  std::string_view name;
};

/// `name: .branchtargets a, b, c;`
struct JumpTable {
  std::string_view name;
  std::vector<std::string_view> targets;
};

struct OpenScope {};
struct CloseScope {};

using Statement = std::variant<Instruction, Variable, Label, JumpTable, OpenScope, CloseScope>;

struct Function {
  std::string_view name;
  bool is_kernel = false;
  std::vector<Variable> results;
  std::vector<Variable> parameters;
  std::uint32_t max_threads = 0;  ///< From `__launch_bounds__`; 0 if there are none.
  std::vector<Statement> body;
};

struct Module {
  bool is_unoptimised = false;  ///< Built with -G.
  std::vector<Variable> variables;
  std::map<std::string_view, Function> functions;  ///< Those with a body.
  std::map<std::uint32_t, std::string> files;
  /// With -G: where each of a function's local variables starts, by the name of the array that
  /// holds them.
  std::multimap<std::string_view, std::uint32_t> local_starts;
  /// The variables and functions that could not be read, each with the reason.
  std::map<std::string_view, std::string> unreadable;
};

/// Reads PTX text. A statement or a definition that cannot be read is noted, and the rest is kept.
/// @throws Unsupported if `text` is too broken for that.
Module parse(std::string_view text);

}  // namespace sim::ptx
