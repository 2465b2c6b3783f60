// The part of RaceCheck in which one side is a whole range: a copy, a memset or the host.
#include "checks/races/race_check.hpp"

namespace sim {
namespace {

/// Each access is compared with the copies that are under way, so only so many are remembered.
constexpr std::size_t most_transfers = 1024;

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
      if (!copy->span.first_among(offset_of(lane), visit.access.size)) return;
      add_finding({{&log_.current(), is_write(visit.use), {visit.stamp.bits + lane}},
                   {work, copy->writes},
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
  Shadow& shadow = shadow_of(region);
  while (!shadow.transfers.empty() && (shadow.transfers.size() >= most_transfers ||
                                       shadow.transfers.front().time < log_.host_horizon())) {
    shadow.transfers.pop_front();
  }
  shadow.transfers.push_back({log_.now(), span, writes});
  shadow.last_transferred[writes ? 1 : 0] = log_.now();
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
    const auto offset = writes || copy->writes ? copy->span.first_among(span) : std::nullopt;
    const Work* const work = offset ? (log_.*lookup)(copy->time) : nullptr;
    if (work != nullptr) return Conflict{{work, copy->writes}, *offset};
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
