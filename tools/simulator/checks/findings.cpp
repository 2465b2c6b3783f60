#include "checks/findings.hpp"

#include <fmt/core.h>

namespace sim {

Findings::Finding& Findings::find_or_add(Fault fault) {
  for (Finding& finding : findings_) {
    if (is_same_mistake(finding.fault, fault)) return finding;
  }
  return findings_.emplace_back(Finding{std::move(fault)});
}

void Findings::tell(FaultSink& sink, const Kernel& kernel) {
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

}  // namespace sim
