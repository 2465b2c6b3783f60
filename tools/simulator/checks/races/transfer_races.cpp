// The part of RaceCheck in which one side is a whole range: a copy, a memset or the host.
#include "checks/races/race_check.hpp"

#include <cstring>

namespace sim {
namespace {

/// Each access is compared with the copies that are under way, so only so many are remembered.
constexpr std::size_t most_transfers = 1024;

constexpr std::uint64_t smallest_mapped_buffer = 1 << 20;
constexpr std::ptrdiff_t most_read_maps = 2;  ///< For a buffer; each takes an eighth of its size.

}  // namespace

void RaceCheck::check_transfers(const Visit& visit) {
  const std::deque<Shadow::Transfer>& transfers = visit.shadow.transfers;
  if (transfers.back().time < log_.horizon()) return;
  const auto offset_of = [&](unsigned lane) {
    return visit.access.addresses[lane] - visit.region.address;
  };
  std::uint64_t lowest = UINT64_MAX;
  std::uint64_t highest = 0;
  for_each_lane(visit.lanes, [&](unsigned lane) {
    lowest = std::min(lowest, offset_of(lane));
    highest = std::max(highest, offset_of(lane) + visit.access.size);
  });
  for (auto copy = transfers.rbegin(); copy != transfers.rend() && copy->time >= log_.horizon();
       ++copy) {
    if (!(copy->writes || is_write(visit.use)) || !copy->span.first_among(lowest, highest - lowest))
      continue;
    const Work* const work = log_.concurrent(copy->time);
    for_each_lane(work == nullptr ? 0 : visit.lanes, [&](unsigned lane) {
      if (!copy->first_among({offset_of(lane), visit.access.size})) return;
      add_finding({{&log_.current(), is_write(visit.use), {visit.stamp.bits + lane}},
                   {work, copy->writes, copy->reader, false},
                   Relation::other_work,
                   &visit.region,
                   offset_of(lane),
                   visit.access.size});
    });
  }
}

void RaceCheck::on_transfer(const Region& region, const Span& span, bool writes) {
  if (const auto conflict =
          find_conflict(region, span, writes, log_.horizon(), &WorkLog::concurrent);
      conflict && conflict->device.work != &log_.current()) {
    sink_.report(explain_race({{&log_.current(), writes},
                               conflict->device,
                               Relation::other_work,
                               &region,
                               conflict->offset}));
  }
  remember(region, {log_.now(), span, writes});
}

void RaceCheck::remember(const Region& region, Shadow::Transfer transfer) {
  Shadow& shadow = shadow_of(region);
  while (!shadow.transfers.empty() && (shadow.transfers.size() >= most_transfers ||
                                       shadow.transfers.front().time < log_.host_horizon())) {
    shadow.transfers.pop_front();
  }
  shadow.last_transferred[transfer.writes ? 1 : 0] = log_.now();
  const bool has_map = transfer.bytes != nullptr;
  shadow.transfers.push_back(std::move(transfer));
  const auto is_mapped = [](const Shadow::Transfer& each) { return each.bytes != nullptr; };
  if (has_map && std::ranges::count_if(shadow.transfers, is_mapped) > most_read_maps) {
    shadow.transfers.erase(std::ranges::find_if(shadow.transfers, is_mapped));
  }
}

RaceCheck::Reads* RaceCheck::plain_reads_of(const Region& region, const Launch& launch) {
  const auto& pointers = launch.kernel.written_pointers;
  if (region.size < smallest_mapped_buffer || !pointers || !region.is_from_host_call())
    return nullptr;
  const auto [entry, is_new] = reads_.try_emplace(&region);
  const auto points_there = [&](std::uint32_t offset) {
    Address pointer = 0;
    if (!launch.parameters.covers(offset, sizeof pointer)) return false;
    std::memcpy(&pointer, launch.parameters.bytes_at(offset), sizeof pointer);
    return launch.memory.near(pointer) == &region;
  };
  if (is_new && std::ranges::none_of(*pointers, points_there))
    entry->second.bytes = std::make_shared<ReadBytes>(region.size);
  return entry->second.bytes ? &entry->second : nullptr;
}

void RaceCheck::remember_reads() {
  for (auto& [region, reads] : std::exchange(reads_, {})) {
    if (reads.last.bits == 0) continue;
    remember(*region, {log_.now(), reads.bytes->extent(), false, reads.last,
                       reads.bytes->has_gaps() ? reads.bytes : nullptr});
  }
}

Time RaceCheck::last_use(const Region& region, bool only_writes) const {
  const auto found = shadows_.find(&region);
  if (found == shadows_.end()) return 0;
  const Shadow& shadow = found->second;
  Time last = std::max(shadow.last_transferred[1], only_writes ? 0 : shadow.last_transferred[0]);
  for (const Use use : all_uses) {
    if (is_write(use) || !only_writes) last = std::max(last, shadow.last_used[use]);
  }
  return last;
}

std::optional<RaceCheck::Conflict> RaceCheck::find_conflict(const Region& region, const Span& span,
                                                            bool writes, Time since,
                                                            Lookup lookup) const {
  const auto found = shadows_.find(&region);
  if (found == shadows_.end()) return std::nullopt;
  const Shadow& shadow = found->second;
  for (auto copy = shadow.transfers.rbegin();
       copy != shadow.transfers.rend() && copy->time >= since; ++copy) {
    const auto offset = writes || copy->writes ? copy->first_among(span) : std::nullopt;
    const Work* const work = offset ? (log_.*lookup)(copy->time) : nullptr;
    if (work != nullptr) return Conflict{{work, copy->writes, copy->reader, false}, *offset};
  }
  for (const Use use : all_uses) {
    for (unsigned depth = 0; depth < 2 && (writes || is_write(use)); ++depth) {
      const Stamp* const plane = shadow.recent_plane(use, depth, since);
      Time cleared = 0;  // Neighbours mostly have the same time.
      for (std::uint64_t row = 0; plane != nullptr && row < span.height; ++row) {
        const std::uint64_t last = (span.row(row) + span.width - 1) >> shadow.shift();
        for (std::uint64_t cell = span.row(row) >> shadow.shift(); cell <= last; ++cell) {
          const Time time = plane[cell].time();
          if (time < since || std::exchange(cleared, time) == time) continue;
          if (const Work* work = (log_.*lookup)(time)) {
            return Conflict{{work, is_write(use), plane[cell]},
                            std::max(span.row(row), cell << shadow.shift())};
          }
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace sim
