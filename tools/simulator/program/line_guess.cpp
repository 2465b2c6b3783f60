// Finds lines for the instructions that the optimiser left without one.
#include <algorithm>

#include "program/passes.hpp"
#include "program/polling.hpp"

namespace sim {
namespace {

constexpr int most_hops = 8;
constexpr std::uint32_t nowhere = UINT32_MAX;

/// The one read that is left of a wait on an ordinary variable has the line of whatever it follows.
void place_hoisted_reads(Kernel& kernel) {
  for (const Loop& loop : kernel.loops) {
    const Instruction* const read = loop.first == loop.last ? hoisted_read(kernel, loop) : nullptr;
    if (read == nullptr) continue;
    const auto jump =
        std::find_if(kernel.code.begin(), kernel.code.end(),
                     [&](const Instruction& instruction) { return loop.holds(instruction); });
    const Provenance& of_loop = kernel.provenance_of(*jump);
    if (!of_loop.is_merged) kernel.provenance[kernel.index_of(*read)].lines = of_loop.lines;
  }
}

}  // namespace

void guess_lines(Kernel& kernel) {
  std::vector<std::uint32_t> first_reader(kernel.rows(), nowhere);
  std::vector<std::uint32_t> last_writer(kernel.rows(), nowhere);
  for (auto position = static_cast<std::uint32_t>(kernel.code.size()); position-- > 0;) {
    const Dataflow& dataflow = kernel.dataflow[position];
    first_reader[kernel.code[position].guard.number()] = position;
    first_reader[dataflow.address.number()] = position;
    for (const Slot source : dataflow.sources) first_reader[source.number()] = position;
    for (const Slot result : dataflow.results) {
      if (last_writer[result.number()] == nowhere) last_writer[result.number()] = position;
    }
  }
  for (std::uint32_t position = 0; position < kernel.code.size(); ++position) {
    if (!kernel.code[position].touches_memory()) continue;
    const bool is_store = kernel.code[position].role == Role::store;
    std::uint32_t at = position;
    for (int hops = 0; hops < most_hops && at != nowhere && kernel.provenance[at].is_merged;
         ++hops) {
      const std::vector<Slot>& rows =
          is_store ? kernel.dataflow[at].sources : kernel.dataflow[at].results;
      at = rows.empty() ? nowhere : (is_store ? last_writer : first_reader)[rows.front().number()];
    }
    if (at == position || at == nowhere || kernel.provenance[at].is_merged) continue;
    kernel.provenance[position].lines = kernel.provenance[at].lines;
  }
  place_hoisted_reads(kernel);
}

}  // namespace sim
