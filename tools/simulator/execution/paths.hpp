/// @file
/// Where the lanes of a warp are. Lanes at the same instruction form a path and run together.
#pragma once

#include <algorithm>
#include <vector>

#include "program/instruction.hpp"

namespace sim {

struct Path {
  const Instruction* at = nullptr;
  LaneMask lanes = 0;
};

/// The paths that can run.
class ReadyPaths {
 public:
  /// Adds lanes, merging them with any that are at the same instruction.
  void add(Path path) {
    if (path.lanes == 0) return;
    const auto place = std::find_if(paths_.begin(), paths_.end(), [&](const Path& other) {
      return other.at->rank <= path.at->rank;
    });
    if (place != paths_.end() && place->at == path.at) {
      place->lanes |= path.lanes;
    } else {
      paths_.insert(place, path);
    }
  }

  /// Holds lanes back until the others have had their turn: those may hold what these wait for.
  void defer(Path path) { deferred_.push_back(path); }

  [[nodiscard]] bool empty() const { return paths_.empty() && deferred_.empty(); }

  [[nodiscard]] bool are_all_deferred() const { return paths_.empty(); }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Path& path : paths_) visit(path);
    for (const Path& path : deferred_) visit(path);
  }

  /// Removes the path that should run now.
  Path take() {
    if (paths_.empty()) {
      for (const Path& path : deferred_) add(path);
      deferred_.clear();
    }
    const Path path = paths_.back();
    paths_.pop_back();
    return path;
  }

  /// The rank at which a running path must give way to the next.
  [[nodiscard]] std::uint32_t next_rank() const {
    return paths_.empty() ? UINT32_MAX : paths_.back().at->rank;
  }

 private:
  std::vector<Path> paths_;  ///< Highest rank first.
  std::vector<Path> deferred_;
};

}  // namespace sim
