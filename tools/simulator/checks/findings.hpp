/// @file
/// Gathers a launch's faults, so that each is told once, with a count.
#pragma once

#include <fmt/format.h>

#include <deque>
#include <map>
#include <tuple>

#include "program/kernel.hpp"

namespace sim {

class Findings {
 public:
  /// Counts a fault that involves one or two instructions. `make()` builds it the first time.
  template <typename Make>
  void add(FaultKind kind, const Instruction* at, const Instruction* other, Make make,
           bool is_warning = false) {
    Finding*& finding = by_place_[{at, other, kind, is_warning}];
    if (finding == nullptr) finding = &find_or_add(make());
    ++finding->count;
  }

  /// Passes them on in the order in which they first happened, and forgets them.
  void tell(FaultSink& sink, const Kernel& kernel) {
    for (Finding& finding : findings_) {
      if (finding.count > 1) {
        finding.fault.notes.push_back(
            {finding.fault.where,
             fmt::format("this happened {} times in kernel {}", finding.count, kernel.name)});
      }
      sink.report(finding.fault);
    }
    findings_.clear();
    by_place_.clear();
  }

 private:
  struct Finding {
    Fault fault;
    std::uint64_t count = 0;
  };

  /// An unrolled loop has many instructions on one line.
  Finding& find_or_add(Fault fault) {
    for (Finding& finding : findings_) {
      if (is_same_mistake(finding.fault, fault)) return finding;
    }
    return findings_.emplace_back(Finding{std::move(fault)});
  }

  std::deque<Finding> findings_;
  std::map<std::tuple<const Instruction*, const Instruction*, FaultKind, bool>, Finding*> by_place_;
};

}  // namespace sim
