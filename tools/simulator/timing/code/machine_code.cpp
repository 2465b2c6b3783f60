#include "timing/code/machine_code.hpp"

#include <map>

#include "timing/code/passes.hpp"

namespace sim::timing {
namespace {

using Values = std::vector<Value>;

/// Writes the operations of stretches. Inside one, every result gets a new value, so that they can
/// be reordered. A register that outlives its stretch has a lasting value, which is set at the end.
class Assembler {
 public:
  Assembler(const Facts& facts, const Card& card, MachineCode& code)
      : facts_(facts),
        card_(card),
        code_(code),
        accesses_(rewrite_accesses(facts, code.stretches, code.allotment)),
        spills_(place_spills(facts, code.allotment)),
        lasting_(facts.kernel.rows()) {
    for (const Stretch& stretch : code.stretches) name_lasting_registers(stretch);
    first_passing_ = code_.value_count;
    code_.accesses = accesses_.forms;
  }

  std::vector<Operation> write(const Stretch& stretch, unsigned rounds) {
    operations_.clear();
    current_.clear();
    next_value_ = first_passing_;
    const std::vector<Recipe> recipes = recipes_for(facts_, stretch.begin, stretch.end);
    if (stretch.begin == 0) write_prologue();
    for (round_ = 0; round_ < rounds; ++round_) {
      conditions_.clear();
      for (position_ = stretch.begin; position_ < stretch.end; ++position_) {
        Recipe recipe = recipes[position_ - stretch.begin];
        if (is_dropped(stretch, rounds)) recipe = {};
        if (recipe.chain.find('M') == std::string_view::npos) code_.accesses[position_].bytes = 0;
        if (!recipe.chain.empty()) code_.remarks[position_] = recipe.remark;
        write_instruction(recipe);
      }
    }
    code_.value_count = std::max(code_.value_count, next_value_);

    std::vector<Operation> order = reordered(operations_, facts_, code_.allotment, card_);
    for (const auto& [number, values] : current_) {
      if (lasting_[number] != 0)
        order.push_back(with_sources({.result = lasting_[number]}, values));
    }
    return order;
  }

 private:
  void name_lasting_registers(const Stretch& stretch) {
    for (std::uint32_t position = stretch.begin; position < stretch.end; ++position) {
      for (const Slot slot : facts_.inputs(position)) {
        const std::vector<std::uint32_t>& writers = facts_.writers(slot);
        const auto inside = std::ranges::lower_bound(writers, stretch.begin);
        const bool is_written_before = inside != writers.end() && *inside < position;
        Value& value = lasting_[slot.number()];
        if (!writers.empty() && !is_written_before && value == 0) value = code_.value_count++;
      }
    }
  }

  /// Whether the current instruction needs none of its own on the machine.
  [[nodiscard]] bool is_dropped(const Stretch& stretch, unsigned rounds) const {
    const std::vector<Instruction>& code = facts_.kernel.code;
    const Instruction& instruction = code[position_];
    if (instruction.touches_memory()) return accesses_.forms[position_].bytes == 0;
    if (instruction.flow == Flow::branch) {
      const bool is_predicate = instruction.target > position_ && instruction.target <= stretch.end;
      // Of `if (p) goto a; goto b;` one branch is left.
      const bool is_other_side = !instruction.is_guarded() && stretch.begin == position_;
      if (is_predicate || is_other_side) return true;
    }
    if (round_ + 1 == rounds) return false;
    // Only an unrolled loop's last round moves its counters and pointers, and tests for the end.
    const std::vector<Slot>& results = facts_.kernel.dataflow[position_].results;
    const bool steps = facts_.opcode(position_).is("add") && !instruction.is_float_arithmetic &&
                       instruction.operands[0] == instruction.operands[1] &&
                       facts_.number_in(instruction.operands[2]);
    return steps || position_ + 1 == stretch.end ||
           (results.size() == 1 && results[0].offset == code[stretch.end - 1].guard.offset);
  }

  /// Every kernel first fetches its stack pointer, and where global and shared memory are.
  void write_prologue() {
    position_ = round_ = 0;
    for (int i = code_.allotment.shared_bytes > 0 ? 5 : 2; i > 0; --i)
      add(operation_for('x', card_), {});
  }

  void write_instruction(const Recipe& recipe) {
    const Instruction& instruction = facts_.kernel.code[position_];
    std::erase_if(conditions_, [&](const auto& entry) { return entry.first <= position_; });
    Values sources;
    for (const Slot slot : facts_.inputs(position_)) append(sources, values_of(slot));
    if (instruction.flow == Flow::branch && recipe.chain.empty()) {
      conditions_.emplace_back(instruction.target, sources);
      return;
    }
    for (const auto& [end, condition] : conditions_) append(sources, condition);

    for (unsigned i = 0; i < spills_[position_].loads; ++i) {
      sources.push_back(
          add({.pipe = Pipe::spill_load, .latency = static_cast<float>(card_.l1_latency)}, {}));
    }
    for (const char letter : recipe.beside) add(operation_for(letter, card_), sources);
    for (const char letter : recipe.chain) {
      const Operation operation =
          letter == 'T' ? operation_for(facts_.kernel.matrix_operations[instruction.target],
                                        facts_.opcode(position_).is("wmma"), card_)
                        : operation_for(letter, card_);
      sources.assign(1, add(operation, sources));
    }
    for (unsigned i = 0; i < spills_[position_].stores; ++i)
      add({.pipe = Pipe::spill_store}, sources);

    if (instruction.role == Role::load) {
      joined_[position_] = sources;
      sources = joined_[accesses_.joined_to[position_]];
    }
    for (const Slot slot : facts_.kernel.dataflow[position_].results) {
      Values values = sources;
      // Lanes that skip it keep the old value.
      if (!conditions_.empty() || instruction.is_guarded()) append(values, values_of(slot));
      current_[slot.number()] = values;
    }
  }

  [[nodiscard]] Values values_of(Slot slot) const {
    const auto found = current_.find(slot.number());
    return found != current_.end() ? found->second : Values{lasting_[slot.number()]};
  }

  /// Keeps the newest values, since those are the ones that may not be ready.
  static void append(Values& values, const Values& more) {
    values.insert(values.end(), more.begin(), more.end());
    std::ranges::sort(values, std::greater{});
    values.erase(std::unique(values.begin(), values.end()), values.end());
    values.resize(std::min(values.size(), Operation{}.sources.size()));
  }

  [[nodiscard]] Operation with_sources(Operation operation, const Values& sources) const {
    Values newest;
    append(newest, sources);
    std::ranges::copy(newest, operation.sources.begin());
    return operation;
  }

  Value add(Operation operation, const Values& sources) {
    operation.round = static_cast<std::uint8_t>(round_);
    operation.position = position_;
    operation.result = next_value_++;
    return operations_.emplace_back(with_sources(operation, sources)).result;
  }

  const Facts& facts_;
  const Card& card_;
  MachineCode& code_;
  RewrittenAccesses accesses_;
  std::vector<Spills> spills_;
  Values lasting_;  ///< By register; 0 for one that is used only in the stretch that writes it.
  Value first_passing_ = 0;

  std::vector<Operation> operations_;  ///< This and the rest are of the stretch being written.
  std::map<std::uint32_t, Values> current_;
  std::map<std::uint32_t, Values> joined_;  ///< The results of loads, by position.
  std::vector<std::pair<std::uint32_t, Values>> conditions_;  ///< Predicates, and where each ends.
  Value next_value_ = 0;
  std::uint32_t position_ = 0;
  unsigned round_ = 0;
};

}  // namespace

MachineCode assemble(const Kernel& kernel, const Allotment& allotment, const Card& card) {
  const Facts facts(kernel);
  MachineCode code{&kernel, allotment, find_stretches(facts), {}, {}, {}};
  code.stretch_at.assign(kernel.code.size(), MachineCode::no_stretch);
  code.remarks.resize(kernel.code.size());
  Assembler assembler(facts, card, code);
  for (std::uint32_t i = 0; i < code.stretches.size(); ++i) {
    Stretch& stretch = code.stretches[i];
    code.stretch_at[stretch.begin] = i;
    stretch.once = assembler.write(stretch, 1);
    if (gets_unrolled(facts, stretch)) stretch.unrolled = assembler.write(stretch, unrolled_rounds);
  }
  return code;
}

}  // namespace sim::timing
