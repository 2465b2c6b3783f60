#include "host/watch.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace sim::host {
namespace {

/// It is never destroyed, since destructors of statics have hooks too.
std::vector<std::span<const char>>& placeholders() {
  static auto& all = *new std::vector<std::span<const char>>;
  return all;
}

/// A part of a struct may be padding, so every word must be filler.
bool is_filler(Address address, std::uint64_t size) {
  for (Address word = address / 4 * 4; word < address + size; word += 4) {
    if (*reinterpret_cast<const std::uint32_t*>(word) != filler) return false;
  }
  return true;
}

void look_closer(Address address, std::uint64_t size, bool is_write) {
  // A mistake in a loop would otherwise be judged in every round.
  static std::atomic<int> tells_left = 256;
  if (is_inside_call || tells_left <= 0) return;
  if (is_write && size < 4 && is_pinned_address(address) &&
      !watch.has_written_pinned_bytes.exchange(true)) {
    tell(Event::writes_pinned_bytes, address);
  }
  const auto holds_it = [&](std::span<const char> bytes) {
    return address - reinterpret_cast<Address>(bytes.data()) < bytes.size();
  };
  Event event = Event::reads_filler;
  if (watch.arrival.holds(address)) {
    event = Event::uses_arrival;
  } else if (watch.placeholders.holds(address) && std::ranges::any_of(placeholders(), holds_it)) {
    event = is_write ? Event::writes_placeholder : Event::reads_placeholder;
  } else if (is_write || !is_filler(address, size)) {
    return;
  }
  --tells_left;
  tell(event, address);
}

}  // namespace

constinit Watch watch{.placeholders = {}, .arrival = {}, .look_closer = look_closer};

void look_through(const void* start, std::uint64_t size) {
  constexpr std::uint64_t stretch = 32;
  const auto end = reinterpret_cast<Address>(start) + size;
  for (Address at = (end - size + 3) / 4 * 4; at + stretch <= end && !is_inside_call;
       at += stretch) {
    if (is_filler(at, stretch)) return look_closer(at, stretch, false);
  }
}

void add_placeholder(const void* start, std::uint64_t size) {
  const std::span bytes(static_cast<const char*>(start), size);
  // The host has a true copy of a constant, which it may read.
  const auto first_bytes = bytes.first(std::min(size, page_size));
  if (std::ranges::any_of(first_bytes, [](char byte) { return byte != 0; })) return;
  placeholders().push_back(bytes);
  Range& all = watch.placeholders;
  const auto address = reinterpret_cast<Address>(start);
  const Address end = std::max(all.start + all.size, address + size);
  if (all.size == 0 || address < all.start) all.start = address;
  all.size = end - all.start;
}

}  // namespace sim::host

const sim::host::Watch* course_sim_host_watch() {
  sim::host::is_hooked = true;
  return &sim::host::watch;
}
