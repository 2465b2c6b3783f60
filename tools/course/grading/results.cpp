#include "grading/results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/error.hpp"

namespace course::tool {

const char* name_of(Status status) {
  switch (status) {
    case Status::passed: return "passed";
    case Status::failed: return "failed";
    case Status::timeout: return "timeout";
    case Status::needs_review: return "needs-review";
    case Status::compile_error: return "compile-error";
    case Status::blocked: return "blocked";
    case Status::not_started: break;
  }
  return "not-started";
}

Status status_named(const std::string& name) {
  for (int i = 0; i <= static_cast<int>(Status::not_started); ++i) {
    if (name == name_of(static_cast<Status>(i))) return static_cast<Status>(i);
  }
  return Status::needs_review;
}

std::string in_words(Status status) { return replace_all(name_of(status), "-", " "); }

bool GroupResult::failed_only_on_gpu() const {
  return simulator && gpu && gpu->status != Status::passed;
}

int GroupResult::score() const {
  return simulator && simulator->status == Status::passed ? group->points : 0;
}

bool TaskResult::failed_only_on_gpu() const {
  return std::ranges::any_of(groups, &GroupResult::failed_only_on_gpu);
}

int TaskResult::score() const {
  int sum = 0;
  for (const GroupResult& group : groups) sum += group.score();
  return sum;
}

std::string Score::text() const {
  if (most_points == 0) return fmt::format("{} extra credit", extra_credit);
  std::string words = fmt::format("{}/{}", points, most_points);
  if (extra_credit > 0) words += fmt::format(", and {} extra credit", extra_credit);
  return words;
}

Score LabResult::score() const {
  Score sum;
  for (const TaskResult& result : tasks) {
    if (result.task->is_challenge) {
      sum.extra_credit += result.score();
    } else {
      sum.points += result.score();
      sum.most_points += result.task->points();
    }
  }
  return sum;
}

Score Report::score() const {
  Score sum;
  for (const LabResult& lab : labs) {
    const Score part = lab.score();
    sum.points += part.points;
    sum.most_points += part.most_points;
    sum.extra_credit += part.extra_credit;
  }
  return sum;
}

int Report::exit_code() const {
  int code = exit_success;
  for (const LabResult& lab : labs) {
    for (const TaskResult& result : lab.tasks) {
      if (result.task->is_challenge && lab.tasks.size() > 1) continue;
      if (result.status == Status::needs_review) {
        code = exit_missing;
      } else if (result.status != Status::passed || result.failed_only_on_gpu()) {
        return exit_wrong;
      }
    }
  }
  return code;
}

}  // namespace course::tool
