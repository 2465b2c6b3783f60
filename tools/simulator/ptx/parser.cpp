// Reads PTX text. The parser knows the grammar and no opcode.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "ptx/lexer.hpp"
#include "report/fault.hpp"

namespace sim::ptx {
namespace {

// Far beyond what nvcc writes. They bound the time and memory that damaged text can take.
constexpr std::uint64_t largest_variable = std::uint64_t{1} << 32;
constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t longest_inlining = 256;
constexpr std::size_t longest_file_name = 4096;

class Parser {
 public:
  explicit Parser(std::string_view text) : lexer_(text) {}

  Module module() {
    while (!lexer_.peek().empty()) top_level_statement();
    return std::move(module_);
  }

 private:
  /// File, line and column.
  using Point = std::array<std::uint32_t, 3>;

  void top_level_statement() {
    const std::string_view word = lexer_.peek();
    if (lexer_.accept(".version") || lexer_.accept(".target")) {
      do {
        module_.is_unoptimised |= lexer_.take() == "debug";
      } while (lexer_.accept(","));
    } else if (lexer_.accept(".address_size")) {
      lexer_.expect("64");
    } else if (word == ".visible" || word == ".weak" || word == ".extern" || word == ".common") {
      lexer_.take();
    } else if (lexer_.accept(".file")) {
      const std::uint32_t number = count();
      if (!lexer_.peek().starts_with('"')) lexer_.fail("a file has no name");
      if (lexer_.peek().size() > longest_file_name) lexer_.fail("a file's name is too long");
      module_.files[number] = read_string(lexer_.take());
      while (lexer_.accept(",")) lexer_.take();
    } else if (lexer_.accept(".section")) {
      section();
    } else if (lexer_.accept(".pragma")) {
      skip_past(";");
    } else {
      definition();
    }
  }

  /// In DWARF, a local variable's place is an address, then the operation 35 and an offset to add.
  void section() {
    for (std::string_view token; (token = lexer_.take()) != "}";) {
      if (!token.starts_with("__local_depot") || !lexer_.accept(".b8") || !lexer_.accept("35"))
        continue;
      std::uint32_t offset = 0;
      for (unsigned shift = 0; shift < 28 && (lexer_.accept(".b8") || lexer_.accept(","));
           shift += 7) {
        const std::uint32_t byte = count();
        offset |= byte % 128 << shift;
        if (byte < 128) break;
      }
      module_.local_starts.emplace(token, offset);
    }
  }

  /// A function or a variable. One that cannot be read does no harm until it is used.
  void definition() {
    const Lexer start = lexer_;
    try {
      if (lexer_.peek() == ".entry" || lexer_.peek() == ".func") return function();
      for (Variable& declared : declaration()) module_.variables.push_back(std::move(declared));
    } catch (const Unsupported& problem) {
      lexer_ = start;
      if (!lexer_.peek().starts_with('.')) throw;
      while (lexer_.peek().starts_with('.') || lexer_.peek() == "(" || at_digit()) {
        if (lexer_.take() == "(") skip_past(")");
      }
      module_.unreadable[lexer_.peek()] = problem.what();
      skip_statement(start.peek() == ".entry" || start.peek() == ".func");
    }
  }

  /// Moves past the next `;` outside braces or, for a function, past its body.
  void skip_statement(bool ends_with_body) {
    for (std::size_t depth = 0;;) {
      const std::string_view token = lexer_.take();
      if (token == "{") ++depth;
      if (token == "}" && depth-- == 0) lexer_.fail("expected ';' but found '}'");
      if (depth == 0 && (token == ";" || (token == "}" && ends_with_body))) return;
    }
  }

  void skip_past(std::string_view end) {
    while (lexer_.take() != end) {
    }
  }

  [[nodiscard]] bool at_digit() const {
    return !lexer_.peek().empty() && lexer_.peek()[0] >= '0' && lexer_.peek()[0] <= '9';
  }

  Number number() {
    const bool negative = lexer_.accept("-");
    const std::string_view token = lexer_.take();
    const std::optional<Number> value = read_number(token, negative);
    if (!value) lexer_.fail(fmt::format("'{}' is not a number", token));
    return *value;
  }

  std::uint32_t count() {
    const Number value = number();
    if (value.bits > UINT32_MAX) lexer_.fail("a count is out of range");
    return static_cast<std::uint32_t>(value.bits);
  }

  Term term() {
    Term result;
    result.negated = lexer_.accept("!");
    if (at_digit() || lexer_.peek() == "-") {
      result.number = number();
      return result;
    }
    result.name = lexer_.take();
    // A variable that can have its address in an initialiser has the same one in every space.
    if (result.name == "generic" && lexer_.accept("(")) {
      result.name = lexer_.take();
      lexer_.expect(")");
    }
    if (lexer_.accept("+") || lexer_.peek() == "-") result.number = number();
    return result;
  }

  std::vector<Term> terms_until(std::string_view end) {
    std::vector<Term> terms;
    if (lexer_.accept(end)) return terms;
    do terms.push_back(term());
    while (lexer_.accept(","));
    lexer_.expect(end);
    return terms;
  }

  /// The part of a declaration before the name: `.shared .align 4 .b8`.
  Variable attributes() {
    Variable variable;
    unsigned vector_length = 1;
    bool has_space = false;
    while (lexer_.peek().starts_with('.')) {
      const std::string_view word = lexer_.take().substr(1);
      if (const auto space = space_named(word)) {
        // A second space says where a pointer parameter points, which changes nothing here.
        if (!std::exchange(has_space, true)) variable.space = *space;
      } else if (const auto type = type_named(word)) {
        variable.type = *type;
      } else if (word == "b128") {
        variable.type = u64;
        vector_length = 2;
      } else if (word == "align") {
        const std::uint32_t alignment = count();
        if (variable.type.size == 0) variable.alignment = alignment;
      } else if (word == "v2" || word == "v4") {
        vector_length = word[1] - '0';
      } else if (word == "attribute") {
        lexer_.expect("(");
        variable.managed = lexer_.peek() == ".managed";
        skip_past(")");
      } else if (word != "ptr") {
        lexer_.fail(fmt::format("the directive .{} is not known", word));
      }
    }
    if (!has_space || variable.type.size == 0) lexer_.fail("expected a declaration");
    if (!std::has_single_bit(variable.alignment)) lexer_.fail("an alignment is not a power of two");
    variable.size = std::uint64_t{variable.type.size} * vector_length;
    variable.alignment = std::max(variable.alignment, static_cast<std::uint32_t>(variable.size));
    return variable;
  }

  Variable named(Variable variable) {
    variable.name = lexer_.take();
    if (lexer_.accept("<")) {
      variable.name_count = count();
      lexer_.expect(">");
    }
    const std::uint64_t vector_length = variable.size / variable.type.size;
    std::vector<std::uint64_t> extents;
    while (lexer_.accept("[")) {
      extents.push_back(lexer_.peek() == "]" ? 0 : count());
      lexer_.expect("]");
    }
    if (vector_length > 1) extents.push_back(vector_length);
    if (extents.size() > deepest_nesting) lexer_.fail("an array has too many dimensions");
    variable.size = variable.type.size * elements_in(extents);
    if (lexer_.accept("=")) {
      const std::uint64_t length = initialiser(variable, extents, 0);
      if (variable.size == 0) {
        extents[0] = length;
        variable.size = variable.type.size * elements_in(extents);
      }
    }
    return variable;
  }

  [[nodiscard]] std::uint64_t elements_in(std::span<const std::uint64_t> extents) const {
    std::uint64_t product = 1;
    for (const std::uint64_t extent : extents) {
      product *= extent;
      if (product >= largest_variable) lexer_.fail("a variable is too large");
    }
    return product;
  }

  /// Reads the values of the part of `variable` that starts at element `first` and has `extents`.
  /// Returns how many entries its outermost braces hold.
  std::uint64_t initialiser(Variable& variable, std::span<const std::uint64_t> extents,
                            std::uint64_t first) {
    if (extents.empty()) {
      Initial& initial = variable.initialiser.emplace_back(Initial{first, term()});
      if (lexer_.accept("(")) {
        initial.mask = std::exchange(initial.value, term()).number.bits;
        lexer_.expect(")");
      }
      return 1;
    }
    const std::uint64_t stride = elements_in(extents.subspan(1));
    std::uint64_t length = 0;
    lexer_.expect("{");
    if (lexer_.accept("}")) return 0;
    do initialiser(variable, extents.subspan(1), first + stride * length++);
    while (lexer_.accept(","));
    if (extents[0] != 0 && length > extents[0]) lexer_.fail("an initialiser is too long");
    lexer_.expect("}");
    return length;
  }

  std::vector<Variable> declaration() {
    const Variable shared_part = attributes();
    std::vector<Variable> variables;
    do variables.push_back(named(shared_part));
    while (lexer_.accept(","));
    lexer_.expect(";");
    return variables;
  }

  std::vector<Variable> parameters() {
    std::vector<Variable> list;
    if (!lexer_.accept("(") || lexer_.accept(")")) return list;
    do list.push_back(named(attributes()));
    while (lexer_.accept(","));
    lexer_.expect(")");
    return list;
  }

  void function() {
    Function result;
    result.is_kernel = lexer_.take() == ".entry";
    result.results = parameters();
    result.name = lexer_.take();
    result.parameters = parameters();
    while (lexer_.peek().starts_with('.')) {
      const std::string_view directive = lexer_.take();
      if (directive == ".pragma") skip_past(";");
      std::uint32_t product = 1;
      while (at_digit()) {
        product *= count();
        lexer_.accept(",");
      }
      if (directive == ".maxntid" || directive == ".reqntid") result.max_threads = product;
    }
    if (lexer_.accept(";")) return;
    lexer_.expect("{");
    result.body = body();
    module_.functions[result.name] = std::move(result);
  }

  std::vector<Statement> body() {
    std::vector<Statement> statements;
    positions_.clear();  // A library's function may have no lines at all.
    for (std::size_t depth = 1; depth > 0;) {
      if (lexer_.accept("{")) {
        if (++depth > deepest_nesting) lexer_.fail("braces are nested too deeply");
        statements.emplace_back(OpenScope{});
      } else if (lexer_.accept("}")) {
        if (--depth > 0) statements.emplace_back(CloseScope{});
      } else if (lexer_.accept(".loc")) {
        location();
      } else if (lexer_.accept(".pragma")) {
        stays_rolled_ |= lexer_.peek().find("nounroll") != std::string_view::npos;
        skip_past(";");
      } else if (!lexer_.accept(";")) {
        add_statement(statements);
      }
    }
    return statements;
  }

  /// One that cannot be read becomes an instruction, which stops the kernel only if it is reached.
  void add_statement(std::vector<Statement>& statements) {
    const Lexer start = lexer_;
    try {
      if (!lexer_.peek().starts_with('.')) return statements.push_back(label_or_instruction());
      for (Variable& declared : declaration()) statements.emplace_back(std::move(declared));
    } catch (const Unsupported& problem) {
      lexer_ = start;
      if (lexer_.accept("@")) term();
      statements.emplace_back(
          Instruction{lexer_.peek(), {}, {}, positions_, line_is_borrowed_, problem.what()});
      skip_statement(false);
    }
  }

  /// A point may be inlined at several places, so each chain is built from the latest one.
  void location() {
    const Point point = {count(), count(), count()};
    std::vector<Position> chain = {{point[0], point[1]}};
    while (lexer_.accept(",")) {
      if (lexer_.take() != "inlined_at") {
        term();
        continue;
      }
      const Point caller = {count(), count(), count()};
      const auto known = chains_.try_emplace(caller, 1, Position{caller[0], caller[1]}).first;
      const std::size_t kept = std::min(known->second.size(), longest_inlining - chain.size());
      chain.insert(chain.end(), known->second.begin(),
                   known->second.begin() + static_cast<std::ptrdiff_t>(kept));
    }
    // nvcc does not say again where a point was inlined, if only code of line 0 has come between.
    const bool resumes = chain.size() == 1 && !positions_.empty() &&
                         positions_[0].file == point[0] && positions_[0].line == point[1];
    if (resumes) chain = positions_;
    chains_[point] = chain;
    // Line 0 is code that the optimiser made; the line before it is the best guess.
    line_is_borrowed_ = point[1] == 0;
    begins_line_ = !line_is_borrowed_;
    if (!line_is_borrowed_) positions_ = std::move(chain);
  }

  Statement label_or_instruction() {
    Instruction instruction;
    if (lexer_.accept("@")) instruction.guard = term();
    instruction.opcode = lexer_.take();
    if (lexer_.accept(":")) return labelled(instruction.opcode);
    if (!lexer_.accept(";")) {
      do instruction.operands.push_back(operand());
      while (lexer_.accept(","));
      lexer_.expect(";");
    }
    instruction.positions = positions_;
    instruction.has_borrowed_line = line_is_borrowed_;
    instruction.stays_rolled = std::exchange(stays_rolled_, false);
    instruction.begins_line = std::exchange(begins_line_, false);
    return instruction;
  }

  Statement labelled(std::string_view name) {
    if (lexer_.accept(".branchtargets")) {
      JumpTable table{name, {}};
      for (const Term& target : terms_until(";")) table.targets.push_back(target.name);
      return table;
    }
    if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) skip_past(";");
    return Label{name};
  }

  /// A texture's address is `[object, {x, y}]`, which becomes one list.
  Operand address() {
    Operand result{Operand::Kind::address, {term()}};
    if (lexer_.accept(",")) {
      lexer_.expect("{");
      for (const Term& coordinate : terms_until("}")) result.terms.push_back(coordinate);
    }
    lexer_.expect("]");
    return result;
  }

  Operand operand() {
    if (lexer_.accept("[")) return address();
    if (lexer_.accept("{")) return {Operand::Kind::vector, terms_until("}")};
    if (lexer_.accept("(")) return {Operand::Kind::list, terms_until(")")};
    const Term first = term();
    if (lexer_.accept("|")) return {Operand::Kind::pair, {first, term()}};
    return {Operand::Kind::single, {first}};
  }

  Lexer lexer_;
  Module module_;
  std::map<Point, std::vector<Position>> chains_;
  std::vector<Position> positions_;
  bool line_is_borrowed_ = false;
  bool stays_rolled_ = false;
  bool begins_line_ = false;
};

}  // namespace

Module parse(std::string_view text) { return Parser(text).module(); }

}  // namespace sim::ptx
