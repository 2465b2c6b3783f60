// Works out how late some work is, and what that costs.

#include <algorithm>

#include "term/policy.hpp"

namespace course::tool {
namespace {

/// By how much the work missed the student's own deadline, if that can be known. It may be below 0.
std::optional<Seconds> overrun(const Policy& policy, const Arrival& arrival,
                               const Extension& extension) {
  const std::optional<Seconds> due = arrival.due ? arrival.due : policy.deadline;
  if (extension.until) {
    if (arrival.at) return *arrival.at - *extension.until;
    if (arrival.late_by && due) return *due + *arrival.late_by - *extension.until;
  } else if (arrival.at && due) {
    return *arrival.at - *due - extension.by;
  } else if (arrival.late_by) {
    return *arrival.late_by - extension.by;
  }
  return arrival.is_late == false ? std::optional<Seconds>(0) : std::nullopt;
}

double cost_of(const Policy& policy, const Lab& lab, Seconds overrun) {
  if (policy.cutoff && overrun > *policy.cutoff) return lab.points();
  if (!policy.penalty) return 0;
  const auto& [points, period, most] = *policy.penalty;
  const Seconds periods = period > 0 ? (overrun + period - 1) / period : 1;
  return std::min(points * static_cast<double>(periods), most);
}

}  // namespace

Lateness judge_lateness(const Policy& policy, const Lab& lab, const Arrival& arrival,
                        const std::optional<Extension>& extension) {
  if (const auto late_by = overrun(policy, arrival, extension.value_or(Extension()))) {
    if (*late_by <= policy.grace) return {};
    return {true, cost_of(policy, lab, *late_by), duration_text(*late_by) + " late"};
  }
  const bool is_late = arrival.is_late == true;
  Lateness lateness{is_late, 0, is_late ? "late" : ""};
  if (!policy.punishes_lateness()) return lateness;
  const bool is_flat = !policy.cutoff && policy.penalty->period == 0 && policy.grace == 0;
  if (is_late && is_flat && !extension) return {true, cost_of(policy, lab, 1), "late"};
  lateness.doubt = arrival.at ? "policy.txt has a penalty, but no deadline."
                   : is_late  ? "It is late, but nothing says by how much."
                              : "Nothing says when it was handed in.";
  return lateness;
}

}  // namespace course::tool
