#include "reports/standing.hpp"

#include <algorithm>

#include "system/digest.hpp"

namespace course::tool {
namespace {

std::string safe_stem(const std::string& student) {
  constexpr std::size_t longest = 100;
  std::size_t length = std::min(student.size(), longest);
  while ((student[length] & 0xC0) == 0x80) --length;  // Not in the middle of a letter.
  std::string stem = student.substr(0, length);
  for (char& letter : stem) {
    const bool is_plain = (letter & 0x80) != 0 || std::isalnum(letter) != 0;
    const bool is_inside = &letter != &stem.front();
    if (!is_plain && !(is_inside && (letter == '-' || letter == '.'))) letter = '_';
  }
  return stem;
}

}  // namespace

Standing::Standing(const Submission& submission, Overrides overrides, std::string file_stem)
    : submission_(&submission),
      overrides_(std::move(overrides)),
      file_stem_(std::move(file_stem)) {}

void Standing::receive(LabResult verdict) {
  const Files& doubts = submission_->doubts;
  for (TaskResult& task : verdict.tasks) {
    Strings reasons;
    if (doubts.contains(task.task->file)) reasons.push_back(doubts.at(task.task->file));
    for (const std::string& need : task.task->needs) {
      if (task.status != Status::blocked || !doubts.contains(verdict.lab->task(need).file)) {
        continue;
      }
      reasons.push_back("It needs " + need + ", whose file is in doubt.");
    }
    if (!reasons.empty()) task = {task.task, Status::needs_review, reasons};
  }
  result_ = std::move(verdict);
}

std::string Standing::status() const {
  if (!is_graded()) return "pending";
  if (!is_final()) return "needs-review";
  return submission_->tasks.empty() && overrides_.empty() ? "empty" : "graded";
}

const Override* Standing::override_of(const TaskResult& task) const {
  auto found = overrides_.find(task.task->name);
  if (found == overrides_.end() && task.status == Status::needs_review) {
    found = overrides_.find(all_in_doubt);
  }
  return found == overrides_.end() ? nullptr : &found->second;
}

bool Standing::needs_review(const TaskResult& task) const {
  return task.status == Status::needs_review && override_of(task) == nullptr;
}

bool Standing::is_final() const {
  return is_graded() &&
         std::ranges::none_of(result_->tasks, [&](const auto& task) { return needs_review(task); });
}

double Standing::score(const TaskResult& task) const {
  const Override* const given = override_of(task);
  return given != nullptr ? given->score : task.score();
}

double Standing::sum(bool of_challenges) const {
  double total = 0;
  for (const TaskResult& task : result_->tasks) {
    if (task.task->is_challenge == of_challenges) total += score(task);
  }
  return total;
}

std::vector<Standing> make_standings(const std::vector<Submission>& submissions,
                                     std::map<std::string, Overrides> overrides) {
  std::map<std::string, int> uses;
  for (const Submission& each : submissions) ++uses[lower_case(safe_stem(each.who.student))];
  std::vector<Standing> standings;
  for (const Submission& each : submissions) {
    std::string stem = safe_stem(each.who.student);
    if (uses[lower_case(stem)] > 1) stem += "-" + Digest().add(each.who.student).text();
    standings.emplace_back(each, overrides[each.who.student], stem);
  }
  return standings;
}

double ClassFacts::speed_of(const TaskResult& task) const {
  const auto solution = solution_milliseconds.find(task.task->name);
  const bool has_both = solution != solution_milliseconds.end() && task.gpu_milliseconds > 0;
  return has_both ? solution->second / task.gpu_milliseconds : 0;
}

}  // namespace course::tool
