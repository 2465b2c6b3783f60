#include "judge/answer_memory.hpp"

#include <csignal>

namespace sim {
namespace {

/// A pointer lies within a quarter of this from its window's middle, so its array fits too.
constexpr Address mirror_window_size = Address{1} << 37;
constexpr Address far_from_every_buffer = device_memory_end - (Address{1} << 30);
constexpr char held_back = '\xcd';

Region* answers_host_region(Runtime& state, Address address) {
  Region* const region = state.memory.near(address);
  const bool is_usable = region != nullptr && is_pinned_address(address) && region->is_on_host() &&
                         !region->is_freed() && !region->is_private;
  return is_usable ? region : nullptr;
}

/// The part of `region` among the `size` bytes at `address`, which is not before its start.
Span part_of(const Region& region, Address address, std::uint64_t size) {
  const std::uint64_t offset = std::min(address - region.address, region.size);
  return {offset, std::min(size, region.size - offset)};
}

/// Calls `visit(offset)` for each byte of `span` that the host must not touch yet.
template <typename Visit>
void for_each_in_use(Runtime& state, const Region& region, Span span, bool is_write, Visit visit) {
  if (span.width == 0 || !state.checks.races.host_conflict(region, span, is_write)) return;
  if (span.width == 1) return visit(span.offset);
  const std::uint64_t half = span.width / 2;
  for_each_in_use(state, region, {span.offset, half}, is_write, visit);
  for_each_in_use(state, region, {span.offset + half, span.width - half}, is_write, visit);
}

}  // namespace

Address AnswerMemory::take(Address address) {
  if (is_near_null(address)) return address;
  if (is_device_address(address) || is_pinned_address(address)) {
    const Region* const region = runtime().memory.near(address);
    const bool is_allowed = region != nullptr ? !region->is_private : is_device_address(address);
    return is_allowed ? address : far_from_every_buffer;
  }
  std::size_t index = 0;
  while (index < windows_.size() &&
         address - windows_[index] - mirror_window_size / 4 >= mirror_window_size / 2) {
    ++index;
  }
  if (index == (mirror_end - mirror_start) / mirror_window_size) return far_from_every_buffer;
  if (index == windows_.size()) windows_.push_back(page_start(address) - mirror_window_size / 2);
  return mirror_start + index * mirror_window_size + (address - windows_[index]);
}

std::optional<Address> AnswerMemory::in_answer(Address address) const {
  const Address index = (address - mirror_start) / mirror_window_size;
  if (index >= windows_.size()) return std::nullopt;
  return windows_[index] + (address - mirror_start) % mirror_window_size;
}

std::string AnswerMemory::fetch(Address address, std::uint64_t size, link::Touch touch) {
  return exclusively([&](Runtime& state) {
    const Region* const region = answers_host_region(state, address);
    if (region == nullptr) fail_with_crash(SIGSEGV, address, HostStack::here().line());
    if (size > std::max(region->size, page_size)) throw link::Garbled();
    if (touch != link::Touch::refresh && region->covers(address, 1)) {
      state.guard.judge(*region, {address - region->address, 1}, touch == link::Touch::write,
                        HostStack::here());
    }
    const Span span = part_of(*region, page_start(address), size);
    std::string bytes(size, '\0');
    state.guard.lift(*region);
    std::memcpy(bytes.data(), region->data + span.offset, span.width);
    state.guard.arm();
    for_each_in_use(state, *region, span, false,
                    [&](std::uint64_t offset) { bytes[offset - span.offset] = held_back; });
    return bytes;
  });
}

void AnswerMemory::store(const link::Change& change) {
  exclusively([&](Runtime& state) {
    const Region* const region = answers_host_region(state, change.address);
    if (region == nullptr) throw link::Garbled();
    const Span span = part_of(*region, change.address, change.after.size());
    if (span.width == 0) return;
    bool is_reported = false;
    for_each_in_use(state, *region, span, true, [&](std::uint64_t offset) {
      const std::uint64_t index = offset - span.offset;
      if (is_reported || change.before[index] == change.after[index]) return;
      is_reported = state.guard.judge(*region, {offset, 1}, true, HostStack::here());
    });
    state.guard.lift(*region);
    link::Change{0, change.before.substr(0, span.width), change.after.substr(0, span.width)}
        .apply_to(region->data + span.offset);
    WrittenMemory& written = state.checks.uninitialized.memory;
    if (written.has_garbage(*region, span)) written.on_fill(*region, span);
    state.guard.arm();
  });
}

}  // namespace sim
