#include "checks/races/knowledge.hpp"

namespace sim {

/// A leaf, or a fork whose subjects agree above `bit` and differ at it.
struct Knowledge::Node {
  Subject prefix = 0;
  Subject bit = 0;  ///< 0 in a leaf, whose prefix is its whole subject.
  Time latest = 0;
  std::array<std::shared_ptr<const Node>, 2> sides;

  [[nodiscard]] bool could_hold(Subject subject) const {
    return bit == 0 ? subject == prefix : (subject ^ prefix) < 2 * bit;
  }
  [[nodiscard]] std::size_t side_of(Subject subject) const { return (subject & bit) != 0 ? 1 : 0; }
};

namespace {

using Node = Knowledge::Node;
using Tree = std::shared_ptr<const Node>;

constexpr Knowledge::Subject everybody = 0;
constexpr int most_steps_a_merge = 1024;

Tree leaf(Knowledge::Subject subject, Time time) {
  return std::make_shared<const Node>(Node{subject, 0, time, {}});
}

Tree forked(Knowledge::Subject bit, std::array<Tree, 2> sides) {
  const Node node{sides[0]->prefix, bit, std::max(sides[0]->latest, sides[1]->latest), {}};
  auto made = std::make_shared<Node>(node);
  made->sides = std::move(sides);
  return made;
}

/// Returns one of the two, and not a copy, wherever that one holds everything.
Tree merged(const Tree& a, const Tree& b, int& steps_left) {
  if (a == b || --steps_left < 0) return a;
  if (a->bit < b->bit) return merged(b, a, steps_left);
  if (!a->could_hold(b->prefix)) {
    const Knowledge::Subject bit = std::bit_floor(a->prefix ^ b->prefix);
    return (a->prefix & bit) == 0 ? forked(bit, {a, b}) : forked(bit, {b, a});
  }
  if (a->bit == 0) return a->latest >= b->latest ? a : b;

  std::array<Tree, 2> sides = a->sides;
  if (a->bit == b->bit) {
    for (const int side : {0, 1}) sides[side] = merged(sides[side], b->sides[side], steps_left);
  } else {
    Tree& side = sides[a->side_of(b->prefix)];
    side = merged(side, b, steps_left);
  }
  if (sides == a->sides) return a;
  return sides == b->sides ? b : forked(a->bit, std::move(sides));
}

Time time_in(const Node* node, Knowledge::Subject subject) {
  while (node != nullptr && node->could_hold(subject)) {
    if (node->bit == 0) return node->latest;
    node = node->sides[node->side_of(subject)].get();
  }
  return 0;
}

void merge_into(Tree& tree, const Tree& other) {
  if (other == nullptr || tree == other) return;
  int steps_left = most_steps_a_merge;
  // The other goes first, so that of two equal subtrees the newcomer's, which others share, stays.
  Tree both = tree == nullptr ? other : merged(other, tree, steps_left);
  tree = steps_left >= 0 ? std::move(both) : leaf(everybody, std::max(tree->latest, other->latest));
}

std::size_t sort_of(Knowledge::Subject subject) { return subject >= Knowledge::word(0) ? 1 : 0; }

}  // namespace

Time Knowledge::time_of(Subject subject) const {
  const Node* const root = roots_[sort_of(subject)].get();
  return std::max(time_in(root, subject), time_in(root, everybody));
}

void Knowledge::add(Subject subject, Time time) {
  merge_into(roots_[sort_of(subject)], leaf(subject, time));
}

void Knowledge::merge(const Knowledge& other) {
  for (const int sort : {0, 1}) merge_into(roots_[sort], other.roots_[sort]);
}

}  // namespace sim
