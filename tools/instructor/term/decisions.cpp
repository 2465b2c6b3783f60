#include "term/decisions.hpp"

#include <fmt/format.h>

#include "system/error.hpp"

namespace course::tool {
namespace {

template <typename Value>
struct Applied {
  const Ruling<Value>* ruling = nullptr;
  std::size_t reach = 0;  ///< How many students the line is about.
};

/// For each student, the line that is about the fewest: their own comes before their section's.
template <typename Value>
std::vector<Applied<Value>> narrowest(const std::vector<Ruling<Value>>& rulings,
                                      const std::vector<Submission>& submissions) {
  std::vector<Applied<Value>> applied(submissions.size());
  for (const Ruling<Value>& ruling : rulings) {
    const std::vector<std::size_t> students = find_students(submissions, ruling.who, ruling.place);
    const std::size_t reach = students.size() + (lower_case(ruling.who) == "everyone" ? 1 : 0);
    for (const std::size_t i : students) {
      if (applied[i].reach == reach) {
        throw Error(exit_usage, fmt::format("{}: {} already says this of {}", ruling.place,
                                            applied[i].ruling->place, submissions[i].who.student));
      }
      if (applied[i].ruling == nullptr || reach < applied[i].reach) applied[i] = {&ruling, reach};
    }
  }
  return applied;
}

}  // namespace

bool Decider::still_applies(std::size_t student, const std::string& line, const std::string& place,
                            const Record::Version& version) {
  const Submission& submission = submissions_[student];
  if (record_.version_judged(submission, line, version) == version(submission)) return true;
  decisions[student].holds.push_back(
      fs::path(place).filename().string() +
      " was written for other files than these. Delete that line, or reword it to confirm it.");
  return false;
}

void Decider::apply_policy(const Policy& policy) {
  const auto extensions = narrowest(policy.extensions, submissions_);
  const auto arrivals = narrowest(policy.arrivals, submissions_);
  const auto marks = narrowest(policy.marks, submissions_);
  const auto whole = [&](const Submission& each) { return each.version(lab_); };
  for (std::size_t i = 0; i < submissions_.size(); ++i) {
    const Submission& submission = submissions_[i];
    if (const auto* mark = marks[i].ruling) {
      if (still_applies(i, "mark " + mark->text, mark->place, whole))
        decisions[i].mark = mark->value;
    }
    if (submission.is_missing) continue;

    // A time belongs to the files too: a sheet from before a second upload has that of the first.
    Arrival arrival = submission.arrival;
    const auto now = [&](const Submission&) { return whole(submission); };
    if (arrival.at && record_.version_judged(submission, fmt::format("time {}", *arrival.at),
                                             now) != whole(submission)) {
      arrival = {.due = arrival.due};
    }
    const auto& [stated, reach] = arrivals[i];
    const bool is_for_everyone = reach > submissions_.size();
    if (stated != nullptr &&
        (is_for_everyone ? !arrival.at && !arrival.is_late.has_value()
                         : still_applies(i, "handed in " + stated->text, stated->place, now))) {
      arrival = {stated->value.is_late, stated->value.late_by, stated->value.at, arrival.due};
    }
    const auto* extension = extensions[i].ruling;
    Lateness& lateness = decisions[i].lateness;
    lateness =
        judge_lateness(policy, lab_, arrival,
                       extension != nullptr ? std::optional(extension->value) : std::nullopt);
    if (!lateness.doubt.empty()) decisions[i].holds.push_back(lateness.doubt);
  }
  for (const Ruling<Points>& ruling : policy.adjustments) {
    for (const std::size_t i : find_students(submissions_, ruling.who, ruling.place)) {
      decisions[i].adjustments.push_back(ruling.value);
    }
  }
}

}  // namespace course::tool
