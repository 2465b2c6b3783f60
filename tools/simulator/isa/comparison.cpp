// setp and selp. Every comparison is one of five relations, perhaps swapped or inverted.
#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

enum class Relation : std::uint8_t { equal, less, at_most, differs, ordered };

struct Comparison {
  std::string_view name;
  Relation relation;
  bool swapped;
  bool inverted;
};

/// A relation is false for NaN, so the comparisons that are true for NaN are the inverted ones.
constexpr std::array<Comparison, 18> comparisons = {{{"eq", Relation::equal, false, false},
                                                     {"ne", Relation::differs, false, false},
                                                     {"lt", Relation::less, false, false},
                                                     {"le", Relation::at_most, false, false},
                                                     {"gt", Relation::less, true, false},
                                                     {"ge", Relation::at_most, true, false},
                                                     {"lo", Relation::less, false, false},
                                                     {"ls", Relation::at_most, false, false},
                                                     {"hi", Relation::less, true, false},
                                                     {"hs", Relation::at_most, true, false},
                                                     {"equ", Relation::differs, false, true},
                                                     {"neu", Relation::equal, false, true},
                                                     {"ltu", Relation::at_most, true, true},
                                                     {"leu", Relation::less, true, true},
                                                     {"gtu", Relation::at_most, false, true},
                                                     {"geu", Relation::less, false, true},
                                                     {"num", Relation::ordered, false, false},
                                                     {"nan", Relation::ordered, false, true}}};

/// The `mode` of a setp: how it combines with its predicate operand, and whether it is inverted.
enum SetpMode : std::uint8_t { with_and, with_or, with_xor, inverts = 4 };

template <Relation relation, typename T>
bool holds(T a, T b) {
  if constexpr (relation == Relation::equal) return a == b;
  if constexpr (relation == Relation::less) return a < b;
  if constexpr (relation == Relation::at_most) return a <= b;
  if constexpr (relation == Relation::differs) return (a < b) != (b < a);
  return (a <= b) != (b < a);
}

void store_outcome(Warp& warp, const Instruction& instruction, LaneMask lanes, LaneMask outcome) {
  if ((instruction.mode & inverts) != 0) outcome = ~outcome;
  const LaneMask other = warp.registers.predicate(instruction.operands[3]);
  const auto combined = [&](LaneMask mask) {
    const unsigned how = instruction.mode & ~inverts;
    if (how == with_and) return mask & other;
    return how == with_or ? mask | other : mask ^ other;
  };
  warp.registers.set_predicate(instruction.operands[0], lanes, combined(outcome));
  warp.registers.set_predicate(instruction.operands[4], lanes, combined(~outcome));
}

template <Relation relation, typename T>
void compare(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Source<T> a(warp, instruction.operands[1]);
  const Source<T> b(warp, instruction.operands[2]);
  LaneMask outcome = 0;
  if (std::is_floating_point_v<T> && instruction.flushes_subnormals) {
    for_each_lane(lanes, [&](unsigned lane) {
      if (holds<relation>(flushed(instruction, a[lane]), flushed(instruction, b[lane])))
        outcome |= lane_bit(lane);
    });
  } else {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      outcome |= lane_bits[lane] & (0 - static_cast<LaneMask>(holds<relation>(a[lane], b[lane])));
    }
  }
  store_outcome(warp, instruction, lanes, outcome);
}

template <typename T>
Handler comparison_handler(Relation relation) {
  switch (relation) {
    case Relation::equal: return compare<Relation::equal, T>;
    case Relation::less: return compare<Relation::less, T>;
    case Relation::at_most: return compare<Relation::at_most, T>;
    case Relation::differs: return compare<Relation::differs, T>;
    default: return compare<Relation::ordered, T>;
  }
}

bool decode_setp(Decoder& d) {
  const auto* const comparison =
      std::find_if(comparisons.begin(), comparisons.end(),
                   [&](const Comparison& known) { return d.take(known.name); });
  if (comparison == comparisons.end()) return false;
  const ptx::Type type = d.type();
  const std::optional<unsigned> combination = d.take_one_of({"and", "or", "xor"});
  if (combination) {
    d.bind(ptx::pred, {type, type, ptx::pred});
  } else {
    d.bind(ptx::pred, {type, type});
  }
  d.out.operands[4] = d.second_destination();
  if (comparison->swapped) std::swap(d.out.operands[1], d.out.operands[2]);
  d.out.mode = static_cast<std::uint8_t>(combination.value_or(with_and) +
                                         (comparison->inverted ? inverts : 0));
  d.out.flushes_subnormals = d.take("ftz");
  const auto choose = [&]<typename T>(T) {
    d.out.run = comparison_handler<T>(comparison->relation);
    return true;
  };
  return with_float(type, choose) || with_integer(type, choose);
}

template <typename T>
bool decode_selp(Decoder& d) {
  return vectorised(d, [](T a, T b, bool first) { return first ? a : b; });
}

}  // namespace

bool decode_comparison(Decoder& decoder) {
  if (decoder.is("setp")) return decode_setp(decoder);
  if (!decoder.is("selp")) return false;
  const auto select = [&]<typename T>(T) { return decode_selp<T>(decoder); };
  return with_float(decoder.type(), select) || with_unsigned(decoder.type(), select);
}

}  // namespace sim::isa
