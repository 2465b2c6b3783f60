// A warp issues in order, so the assembler moves loads up and puts other work into each wait.
#include <cmath>
#include <unordered_map>
#include <utility>

#include "timing/code/passes.hpp"

namespace sim::timing {
namespace {

constexpr std::size_t farthest_move = 200;
constexpr int registers_for_the_rest = 12;  ///< Addresses, counters and sums.

struct Node {
  std::vector<std::size_t> producers;  ///< Of its sources.
  std::vector<std::size_t> after;      ///< What else it must follow.
  double latency = 0;
  double urgency = 0;  ///< The longest way from its issue to the end.
  int registers = 0;   ///< That it holds until its value is first used, if it is a load.
  std::optional<double> issued_at;
};

bool is_constant(const Facts& facts, const Operation& access) {
  return facts.opcode(access.position).has("const");
}

bool is_read_only(const Facts& facts, const Operation& access) {
  return is_constant(facts, access) || facts.opcode(access.position).has("nc");
}

/// Whether two accesses must keep their order, as far as the assembler can know.
bool may_clash(const Facts& facts, const Operation& first, const Operation& second) {
  const Instruction& a = facts.kernel.code[first.position];
  const Instruction& b = facts.kernel.code[second.position];
  if (a.ordering.is_strong() && b.ordering.is_strong()) return true;
  if (a.role == Role::load && b.role == Role::load) return false;
  if (a.space != b.space && a.space != Space::generic && b.space != Space::generic) return false;
  if (is_read_only(facts, first) || is_read_only(facts, second)) return false;
  const Slot base = facts.kernel.dataflow_of(a).address;
  if (base == facts.kernel.dataflow_of(b).address && first.round == second.round) {
    return a.offset == b.offset;
  }
  return true;
}

std::vector<Node> graph_of(const std::vector<Operation>& operations, const Facts& facts,
                           const Card& card) {
  std::vector<Node> nodes(operations.size());
  std::unordered_map<Value, std::size_t> producer_of;
  std::size_t fenced = 0;  // Nothing passes a branch, a barrier or a fence.
  for (std::size_t i = 0; i < operations.size(); ++i) {
    const Operation& operation = operations[i];
    const Instruction& instruction = facts.kernel.code[operation.position];
    Node& node = nodes[i];
    for (const Value source : operation.sources) {
      if (const auto found = producer_of.find(source); found != producer_of.end()) {
        node.producers.push_back(found->second);
      }
    }
    if (operation.result != 0) producer_of[operation.result] = i;
    const bool is_fence = operation.pipe == Pipe::branch || operation.pipe == Pipe::barrier ||
                          operation.pipe == Pipe::fence || instruction.role == Role::warp_sync;
    if (fenced > 0) node.after.push_back(fenced - 1);
    for (std::size_t earlier = std::max(fenced, i - std::min(i, farthest_move));
         earlier < i && (is_fence || operation.pipe == Pipe::memory); ++earlier) {
      if (is_fence || (operations[earlier].pipe == Pipe::memory &&
                       may_clash(facts, operations[earlier], operation))) {
        node.after.push_back(earlier);
      }
    }
    if (is_fence) fenced = i + 1;
    node.latency = operation.latency;
    if (operation.pipe == Pipe::memory && instruction.reads_memory()) {
      if (instruction.space != Space::shared && !is_constant(facts, operation))
        node.latency = card.l2_latency;
      node.registers = std::max(1, instruction.type.size * instruction.vector_length / 4);
    }
  }
  for (std::size_t i = nodes.size(); i-- > 0;) {
    Node& node = nodes[i];
    for (const std::size_t producer : node.producers) {
      nodes[producer].urgency =
          std::max(nodes[producer].urgency, node.urgency + nodes[producer].latency);
    }
    for (const std::size_t earlier : node.after) {
      nodes[earlier].urgency = std::max(nodes[earlier].urgency, node.urgency + 1);
    }
  }
  return nodes;
}

/// When the node's sources are there; nothing while something that it follows is not issued.
std::optional<double> earliest_for(const Node& node, const std::vector<Node>& nodes) {
  double time = 0;
  for (const std::size_t producer : node.producers) {
    const std::optional<double>& issued_at = nodes[producer].issued_at;
    if (!issued_at) return std::nullopt;
    time = std::max(time, *issued_at + nodes[producer].latency);
  }
  const auto is_issued = [&](std::size_t earlier) { return nodes[earlier].issued_at.has_value(); };
  return std::all_of(node.after.rbegin(), node.after.rend(), is_issued) ? std::optional(time)
                                                                        : std::nullopt;
}

}  // namespace

std::vector<Operation> reordered(const std::vector<Operation>& operations, const Facts& facts,
                                 const Allotment& allotment, const Card& card) {
  std::vector<Node> nodes = graph_of(operations, facts, card);
  std::vector<std::size_t> waiting;
  std::vector<Operation> order;
  int free_registers = std::max(4, static_cast<int>(allotment.registers) - registers_for_the_rest);
  std::array<double, pipe_count> pipe_is_free{};
  double now = 0;
  for (std::size_t unseen = 0; order.size() < operations.size();) {
    const std::size_t oldest = waiting.empty() ? unseen : waiting.front();
    while (unseen < std::min(operations.size(), oldest + farthest_move))
      waiting.push_back(unseen++);

    // The oldest can always go. Another goes first if it can go sooner, or as soon and is more
    // urgent.
    std::size_t best = oldest;
    double best_time = INFINITY;
    for (const std::size_t i : waiting) {
      if (i != oldest && nodes[i].registers > std::max(free_registers, 0)) continue;
      const std::optional<double> earliest = earliest_for(nodes[i], nodes);
      if (!earliest) continue;
      const double time =
          std::max({*earliest, now, pipe_is_free[static_cast<std::size_t>(operations[i].pipe)]});
      if (time > best_time || (time == best_time && nodes[i].urgency <= nodes[best].urgency))
        continue;
      best = i;
      best_time = time;
    }
    nodes[best].issued_at = best_time;
    now = best_time + 1;
    pipe_is_free[static_cast<std::size_t>(operations[best].pipe)] =
        best_time + operations[best].interval;
    free_registers -= nodes[best].registers;
    for (const std::size_t producer : nodes[best].producers) {
      free_registers += std::exchange(nodes[producer].registers, 0);
    }
    order.push_back(operations[best]);
    std::erase(waiting, best);
  }
  return order;
}

}  // namespace sim::timing
