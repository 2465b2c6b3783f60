// Decides which side of a divergent branch runs first, so that the lanes meet again.
#include <algorithm>
#include <numeric>

#include "program/control_flow.hpp"
#include "program/passes.hpp"

// This is Bourdoncle's weak topological order: sort the strongly connected components, and within
// each, put its entry first and sort the rest in the same way.
namespace sim {
namespace {

/// Each level takes a frame of the host's stack, and a pass over all that it holds.
constexpr unsigned deepest_loop = 256;

using Nodes = std::vector<std::uint32_t>;

class Ranker {
 public:
  explicit Ranker(Kernel& kernel)
      : kernel_(kernel),
        successors_(kernel.code.size()),
        predecessors_(kernel.code.size()),
        marked_(kernel.code.size()) {
    for (std::uint32_t node = 0; node < kernel.code.size(); ++node) {
      successors_[node] = successors_of(kernel, node);
      for (const std::uint32_t next : successors_[node]) predecessors_[next].push_back(node);
    }
  }

  /// Ranks `nodes`. The first is the entry, and edges back to it do not count.
  void rank(const Nodes& nodes, unsigned depth = 0) {
    if (depth > deepest_loop) throw Unsupported("loops that are nested too deeply");
    const std::uint32_t entry = nodes.front();
    kernel_.code[entry].rank = next_rank_++;
    if (nodes.size() == 1) return;
    for (const std::uint32_t node : nodes) marked_[node] = node != entry;
    Nodes order = finishing_order(entry);
    for (const std::uint32_t node : nodes) marked_[node] = false;  // Unreachable ones too.
    order.pop_back();
    std::reverse(order.begin(), order.end());
    for (const Nodes& component : components(order)) {
      const std::uint32_t first = next_rank_;
      rank(component, depth + 1);
      const Nodes& next = successors_[component.front()];
      if (component.size() > 1 || std::count(next.begin(), next.end(), component.front()) != 0) {
        kernel_.loops.push_back({first, next_rank_ - 1});
      }
    }
  }

 private:
  /// Depth-first through the marked nodes, without recursion: kernels can be long.
  Nodes finishing_order(std::uint32_t entry) {
    Nodes finished;
    for (Nodes path = {entry}; !path.empty();) {
      const Nodes& next = successors_[path.back()];
      const auto unvisited =
          std::find_if(next.begin(), next.end(), [&](std::uint32_t node) { return marked_[node]; });
      if (unvisited == next.end()) {
        finished.push_back(path.back());
        path.pop_back();
      } else {
        marked_[*unvisited] = false;
        path.push_back(*unvisited);
      }
    }
    return finished;
  }

  /// Kosaraju's second pass: the components come out sorted, each with its entry first.
  std::vector<Nodes> components(const Nodes& order) {
    for (const std::uint32_t node : order) marked_[node] = true;
    std::vector<Nodes> found;
    for (const std::uint32_t root : order) {
      if (!marked_[root]) continue;
      marked_[root] = false;
      Nodes& component = found.emplace_back(1, root);
      for (std::size_t i = 0; i < component.size(); ++i) {
        for (const std::uint32_t before : predecessors_[component[i]]) {
          if (marked_[before]) component.push_back(before);
          marked_[before] = false;
        }
      }
    }
    return found;
  }

  Kernel& kernel_;
  std::vector<Nodes> successors_;
  std::vector<Nodes> predecessors_;
  std::vector<bool> marked_;
  std::uint32_t next_rank_ = 0;
};

}  // namespace

void rank_instructions(Kernel& kernel) {
  Ranker ranker(kernel);
  for (std::size_t i = kernel.routines.size(); i-- > 0;) {
    Nodes nodes(kernel.routines[i].end - kernel.routines[i].begin);
    std::iota(nodes.begin(), nodes.end(), kernel.routines[i].begin);
    ranker.rank(nodes);
  }
}

}  // namespace sim
