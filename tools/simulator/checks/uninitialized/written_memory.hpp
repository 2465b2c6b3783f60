/// @file
/// Which bits of every region hold a value, and what copies and the host do to that.
#pragma once

#include <unordered_map>

#include "checks/uninitialized/definedness.hpp"
#include "checks/uninitialized/origins.hpp"

namespace sim {

class WrittenMemory {
 public:
  explicit WrittenMemory(const Origins& origins) : origins_(origins) {}

  /// Null if the whole region is written.
  [[nodiscard]] const Definedness* map_of(const Region& region) const;
  Definedness& map_for_writing(const Region& region);

  /// Makes a shared array unwritten, for a new block.
  void reset_shared(const Region& array);
  void forget_shared();

  /// A region that has not been announced here counts as written.
  void on_allocate(const Region& region);
  void on_free(const Region& region) { maps_.erase(&region); }

  /// A memset, or a copy from the host.
  void on_fill(const Region& region, const Span& span);
  void on_copy(const Region& to, const Span& to_span, const Region& from, const Span& from_span,
               const HostStack& at);

  /// The fault, if there is one, in the host's getting `span`.
  [[nodiscard]] std::optional<Fault> on_delivery(const Region& region, const Span& span,
                                                 const HostStack& at) const;

  /// False if no kernel has stored computed garbage in `span`.
  [[nodiscard]] bool has_garbage(const Region& region, const Span& span) const;
  [[nodiscard]] bool may_hold_garbage(const Region& region) const;

 private:
  const Origins& origins_;
  std::unordered_map<const Region*, Definedness> maps_;
  std::vector<const Region*> shared_arrays_;
};

}  // namespace sim
