#include "program/decoder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sim {
namespace {

Slot noted_in(std::vector<Slot>& slots, Slot slot) {
  const auto is_same = [&](Slot other) { return other.offset == slot.offset; };
  if (std::none_of(slots.begin(), slots.end(), is_same)) slots.push_back({slot.offset, slot.width});
  return slot;
}

}  // namespace

Decoder::Decoder(const ptx::Instruction& syntax, KernelBuilder& names)
    : builder(names), syntax_(syntax) {
  std::string_view rest = syntax.opcode;
  opcode_ = rest.substr(0, rest.find('.'));
  for (rest.remove_prefix(opcode_.size()); !rest.empty();) {
    const std::string_view word = rest.substr(1, rest.find('.', 1) - 1);
    rest.remove_prefix(word.size() + 1);
    if (const std::optional<ptx::Type> named = ptx::type_named(word)) {
      types_.push_back(*named);
    } else {
      modifiers_.push_back(word);
    }
  }
  if (syntax.guard) out.guard = named_register(*syntax.guard, ptx::pred, false);
  if (has_type()) out.type = type();
}

ptx::Type Decoder::type() const {
  if (types_.empty()) throw Unsupported("its type is not known");
  return types_.back();
}

ptx::Type Decoder::first_of_two_types() const {
  if (types_.size() != 2) throw Unsupported("one of its types is not known");
  return types_.front();
}

bool Decoder::has_only_type(ptx::Type wanted) const {
  return std::all_of(types_.begin(), types_.end(), [&](ptx::Type one) { return one == wanted; });
}

bool Decoder::take(std::string_view modifier) { return std::erase(modifiers_, modifier) != 0; }

std::optional<unsigned> Decoder::take_one_of(std::initializer_list<std::string_view> modifiers) {
  unsigned index = 0;
  for (const std::string_view modifier : modifiers) {
    if (take(modifier)) return index;
    ++index;
  }
  return std::nullopt;
}

unsigned Decoder::require_one_of(std::initializer_list<std::string_view> modifiers) {
  const std::optional<unsigned> index = take_one_of(modifiers);
  if (!index) throw Unsupported("this form is not implemented");
  return *index;
}

ptx::Space Decoder::take_space() {
  const auto found = std::find_if(modifiers_.begin(), modifiers_.end(), ptx::space_named);
  if (found == modifiers_.end()) return Space::generic;
  const Space space = *ptx::space_named(*found);
  modifiers_.erase(found);
  return space;
}

void Decoder::take_memory_order() {
  Ordering& ordering = out.ordering;
  take("weak");
  const std::optional<unsigned> scope = take_one_of({"cta", "gpu", "sys"});
  ordering.is_block_scoped = scope == 0U;
  ordering.is_system_scoped = scope == 2U;
  const bool is_two_way = take_one_of({"acq_rel", "sc"}).has_value();
  ordering.acquires = is_two_way || take("acquire");
  ordering.releases = is_two_way || take("release");
  if (take("volatile")) ordering.strength = Ordering::Strength::is_volatile;
  if (take("relaxed") || ordering.acquires || ordering.releases) {
    ordering.strength = Ordering::Strength::atomic;
  }
}

bool Decoder::take_float_modifiers() {
  out.rounding = static_cast<std::uint8_t>(take_one_of({"rn", "rz", "rm", "rp"}).value_or(0));
  out.flushes_subnormals = take("ftz");
  out.saturates = take("sat");
  return out.rounding != 0 || out.flushes_subnormals || out.saturates;
}

const ptx::Operand& Decoder::operand(std::size_t index) const {
  if (index >= operand_count()) throw Unsupported("an operand is missing");
  return syntax_.operands[index];
}

const ptx::Term& Decoder::term(std::size_t index) const {
  const ptx::Operand& found = operand(index);
  const bool is_pair = found.kind == ptx::Operand::Kind::pair && index == 0;
  if (found.terms.size() != 1 && !is_pair) throw Unsupported("an operand has several parts");
  return found.terms.front();
}

Slot Decoder::named_register(const ptx::Term& term, ptx::Type type, bool may_be_wider) {
  const std::uint8_t width = width_of(type);
  std::optional<Slot> slot = builder.find_register(term.name, term.is_upper_half);
  if (!slot) throw Unsupported(fmt::format("{} is not a register that it knows", term.name));
  if (slot->width != width && !(may_be_wider && width != 0 && slot->width > width)) {
    throw Unsupported(fmt::format("{} has the wrong size", term.name));
  }
  if (term.number.bits != 0 || (term.negated && width != 0)) {
    throw Unsupported(fmt::format("an expression around {}", term.name));
  }
  slot->negated = term.negated;
  return *slot;
}

Slot Decoder::source(const ptx::Term& term, ptx::Type type, bool may_be_wider) {
  if (term.name.empty()) return builder.layout().constant(term.number.as(type), width_of(type));
  return noted_in(dataflow.sources, named_register(term, type, may_be_wider));
}

Slot Decoder::destination(const ptx::Term& term, ptx::Type type, bool may_be_wider) {
  if (term.name == "_") return builder.layout().allocate(width_of(type));
  if (term.name.empty()) throw Unsupported("its result is not a register");
  return noted_in(dataflow.results, named_register(term, type, may_be_wider));
}

Slot Decoder::second_destination() {
  const ptx::Operand& first = operand(0);
  if (first.kind == ptx::Operand::Kind::pair) return destination(first.terms[1], ptx::pred);
  return builder.layout().allocate(0);
}

Place Decoder::place(const ptx::Term& term) {
  if (term.name.empty()) return {builder.layout().constant(0, 8), term.number.bits};
  if (const std::optional<Slot> slot = builder.find_register(term.name); slot && slot->width != 0) {
    return {*slot, term.number.bits};
  }
  std::optional<Place> found = builder.find_place(term.name);
  if (!found) throw Unsupported(fmt::format("{} is not a name that it knows", term.name));
  found->offset += term.number.bits;
  return *found;
}

Slot Decoder::address(std::size_t index) {
  if (operand(index).kind != ptx::Operand::Kind::address) throw Unsupported("expected an address");
  const Place found = place(term(index));
  out.offset = found.offset;
  // A variable knows its own space, which matters for a call's parameters: they are in the frame.
  const Space written = take_space();
  out.space = found.space == Space::generic ? written : found.space;
  if (out.space == Space::constant) out.space = Space::global;
  return dataflow.address = found.base;
}

void Decoder::bind(ptx::Type result, std::initializer_list<ptx::Type> sources) {
  if (operand_count() != sources.size() + 1) throw Unsupported("the number of operands is wrong");
  out.operands[0] = destination(term(0), result);
  std::size_t index = 1;
  for (const ptx::Type type : sources) {
    out.operands[index] = source(term(index), type);
    ++index;
  }
}

Instruction Decoder::finish() const {
  if (!modifiers_.empty()) throw Unsupported(fmt::format(".{} is not implemented", modifiers_[0]));
  return out;
}

}  // namespace sim
