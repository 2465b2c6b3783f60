/// @file
/// The estimates of all of a kernel's launches, added up.
#pragma once

#include <optional>

#include "timing/estimate.hpp"

namespace sim::timing {

struct LineCost {
  std::vector<SourceLine> lines;  ///< As in Provenance.
  Cause cause = Cause::issue;
  std::string operation;  ///< What is costly there, such as "integer division"; or empty.
  double microseconds = 0;
};

class KernelTime {
 public:
  explicit KernelTime(MachineCode assembled) : code(std::move(assembled)) {}

  MachineCode code;
  std::uint64_t launches = 0;
  double microseconds = 0;
  double dram_bytes = 0;
  std::optional<Estimate> longest;

  /// `tallies` is empty if the launch was not run.
  void add(const Estimate& estimate, const std::vector<Tally>& tallies);

  /// What limits most of the time.
  [[nodiscard]] Cause bound() const { return bounded_by_.largest(Cause::issue, Cause::launch); }
  [[nodiscard]] double share() const { return explained_by_[bound()] / bounded_by_[bound()]; }
  [[nodiscard]] double utilisation(Cause unit) const { return busy_[unit] / microseconds; }
  [[nodiscard]] std::vector<LineCost> costs() const;

 private:
  ByCause bounded_by_;  ///< This and the next three are in microseconds.
  ByCause explained_by_;
  ByCause busy_;
  std::vector<ByCause> costs_;
  std::vector<Tally> tallies_;
};

}  // namespace sim::timing
