// A kernel's estimate, as the report file holds it.
#include "estimates/records.hpp"

namespace sim {

nlohmann::json estimate_record(const timing::KernelTime& time, const timing::Estimate& longest,
                               const timing::Card& card) {
  const timing::Allotment& allotment = time.code.allotment;
  const timing::Placement& placement = longest.placement;
  nlohmann::json record;
  record["us"] = time.microseconds;
  record["bound"] = name_of(time.bound());
  record["share"] = time.share();
  record["registers"] = allotment.registers;
  record["spill_bytes"] = allotment.spill_store_bytes;
  record["local_bytes"] = allotment.local_bytes;
  record["shared_bytes"] = placement.shared_bytes;
  record["blocks"] = placement.blocks;
  record["threads_per_block"] = placement.threads_per_block;
  record["blocks_per_multiprocessor"] = placement.occupancy.blocks;
  record["occupancy"] = placement.occupancy.blocks * placement.warps_per_block * warp_size /
                        card.threads_per_multiprocessor;
  record["achieved_occupancy"] = longest.achieved_occupancy;
  record["occupancy_limit"] = placement.occupancy.limit;
  record["multiprocessors_used"] = placement.multiprocessors;
  record["waves"] = placement.waves;
  record["dram_bytes"] = time.dram_bytes;
  for (std::size_t i = 0; i < timing::unit_count; ++i) {
    const auto unit = static_cast<timing::Cause>(i);
    record["utilisation"][std::string(name_of(unit))] = time.utilisation(unit);
  }
  record["costs"] = nlohmann::json::array();
  for (const timing::LineCost& cost : time.costs()) {
    record["costs"].push_back({{"chain", cost.lines},
                               {"us", cost.microseconds},
                               {"cause", name_of(cost.cause)},
                               {"operation", cost.operation}});
  }
  return record;
}

}  // namespace sim
