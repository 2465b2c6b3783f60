// Where a kernel's estimated time goes: by source line, and by costly operation.

#include <algorithm>

#include "profile/profile.hpp"

namespace course::tool {
namespace {

using LineCosts = std::vector<LineCost>;

std::optional<SourceLine> place_of(const LineCost& cost) {
  return cost.chain.empty() ? std::nullopt : std::optional(cost.chain.front());
}

/// The value of `key` that the costs spend most time on, and that time.
template <typename Key>
auto largest_part(const LineCosts& costs, Key key) {
  std::map<decltype(key(costs.front())), double> sums;
  for (const LineCost& cost : costs) sums[key(cost)] += cost.microseconds;
  return *std::ranges::max_element(sums, {}, [](const auto& sum) { return sum.second; });
}

GatheredCost gather_costs(LineCosts costs) {
  GatheredCost gathered;
  for (const LineCost& cost : costs) gathered.microseconds += cost.microseconds;
  gathered.where = largest_part(costs, place_of).first;
  gathered.cause = largest_part(costs, [](const LineCost& cost) { return cost.cause; }).first;

  std::erase_if(costs, [](const LineCost& cost) { return cost.operation.empty(); });
  if (costs.empty()) return gathered;
  const auto [operation, microseconds] =
      largest_part(costs, [](const LineCost& cost) { return cost.operation; });
  if (4 * microseconds >= gathered.microseconds) gathered.operation = operation;
  return gathered;
}

template <typename Key>
std::vector<GatheredCost> costliest_first(const std::map<Key, LineCosts>& groups) {
  std::vector<GatheredCost> gathered;
  gathered.reserve(groups.size());
  for (const auto& [key, costs] : groups) gathered.push_back(gather_costs(costs));
  std::ranges::stable_sort(gathered, std::greater(), &GatheredCost::microseconds);
  return gathered;
}

}  // namespace

double working_time(const KernelEstimate& estimate) {
  double sum = 0;
  for (const LineCost& cost : estimate.costs) sum += cost.microseconds;
  return sum;
}

double time_lost_to(const KernelEstimate& estimate, const Strings& causes) {
  double sum = 0;
  for (const LineCost& cost : estimate.costs) {
    if (contains(causes, cost.cause)) sum += cost.microseconds;
  }
  return sum;
}

std::vector<GatheredCost> costs_by_line(const KernelEstimate& estimate) {
  std::map<std::optional<SourceLine>, LineCosts> lines;
  for (const LineCost& cost : estimate.costs) lines[place_of(cost)].push_back(cost);
  return costliest_first(lines);
}

std::vector<GatheredCost> costs_by_operation(const KernelEstimate& estimate) {
  std::map<std::string, LineCosts> operations;
  for (const LineCost& cost : estimate.costs) {
    if (!cost.operation.empty()) operations[cost.operation].push_back(cost);
  }
  return costliest_first(operations);
}

}  // namespace course::tool
