#include "checks/uninitialized/written_memory.hpp"

#include "host/watch.hpp"

namespace sim {
namespace {

/// Filling more than this would take long, and memory that the program may never use.
constexpr std::uint64_t largest_filled_buffer = 256 << 20;

}  // namespace

const Definedness* WrittenMemory::map_of(const Region& region) const {
  const auto found = maps_.find(&region);
  return found == maps_.end() || found->second.is_whole() ? nullptr : &found->second;
}

Definedness& WrittenMemory::map_for_writing(const Region& region) {
  return maps_.try_emplace(&region, region, true).first->second;
}

void WrittenMemory::reset_shared(const Region& array) {
  const auto [entry, is_new] = maps_.try_emplace(&array, array, false);
  if (is_new) shared_arrays_.push_back(&array);
  entry->second.reset();
}

void WrittenMemory::forget_shared() {
  for (const Region* array : std::exchange(shared_arrays_, {})) maps_.erase(array);
}

void WrittenMemory::on_allocate(const Region& region) {
  if (region.is_on_host()) {
    if (region.size > largest_filled_buffer) return;
    std::fill_n(reinterpret_cast<std::uint32_t*>(region.data), (region.size + 3) / 4, host::filler);
  }
  maps_.try_emplace(&region, region, false);
}

void WrittenMemory::on_fill(const Region& region, const Span& span) {
  if (map_of(region) == nullptr) return;
  Definedness& map = map_for_writing(region);
  for (std::uint64_t row = 0; row < span.height; ++row) map.define(span.row(row), span.width);
}

void WrittenMemory::on_copy(const Region& to, const Span& to_span, const Region& from,
                            const Span& from_span, const HostStack& at) {
  if (map_of(from) == nullptr) return on_fill(to, to_span);
  Definedness& source = map_for_writing(from);
  Definedness& target = map_for_writing(to);
  for (std::uint64_t row = 0; row < to_span.height; ++row) {
    source.catch_up(from_span.row(row), to_span.width);
    target.copy(to_span.row(row), source, from_span.row(row), to_span.width);
    if (from.is_on_host() && !source.is_defined(from_span.row(row), to_span.width))
      target.uploaded_at = at;
  }
}

std::optional<Fault> WrittenMemory::on_delivery(const Region& region, const Span& span,
                                                const HostStack& at) const {
  const Definedness* const map = map_of(region);
  if (map == nullptr) return std::nullopt;
  // A plain copy may be of padding, unless there is nothing else: where it came from, or here.
  std::uint64_t copied = 0;
  const auto byte = map->find_stored(span, [&](Taint::Trace trace) {
    return trace.is_computed != 0 || origins_.extent(trace) == Origins::Extent::no_padding ||
           ++copied == span.width * span.height;
  });
  if (!byte) return std::nullopt;
  return origins_.explain(map->read(*byte, 1).trace, "reaches the host", at.line());
}

bool WrittenMemory::may_hold_garbage(const Region& region) const {
  return map_of(region) != nullptr && map_of(region)->may_hold_garbage();
}

bool WrittenMemory::has_garbage(const Region& region, const Span& span) const {
  return may_hold_garbage(region) &&
         map_of(region)->find_stored(span, [](Taint::Trace) { return true; });
}

}  // namespace sim
