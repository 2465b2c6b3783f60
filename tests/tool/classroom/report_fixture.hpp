/// @file
/// Makes verdicts on the Julia lab without running anything.
#pragma once

#include <deque>

#include "class_fixture.hpp"
#include "reports/standing.hpp"

namespace course::tool {

class ReportTest : public ClassTest {
 protected:
  /// Adds a student whose first `passed` tasks passed; the rest have `status` and `message`.
  Standing& add(const Identity& who, std::size_t passed, Status status = Status::failed,
                const std::string& message = "wrong", const Decisions& decisions = {}) {
    submissions.push_back({who, {{"render.cu", "// " + who.student + "\nint same;"}}});
    LabResult verdict{&julia, {Author::other, ""}, {}};
    for (const Task& task : julia.tasks) {
      const bool has_passed = verdict.tasks.size() < passed;
      TaskResult result{&task, has_passed ? Status::passed : status};
      for (const Group& group : task.groups) {
        result.groups.push_back({&group, has_passed ? Verdict{} : Verdict{status, {message}}});
      }
      verdict.tasks.push_back(result);
    }
    standings.emplace_back(submissions.back(), decisions, "page").receive(verdict);
    return standings.back();
  }

  std::deque<Submission> submissions;
  std::vector<Standing> standings;
  ClassFacts facts{&julia, root / "tools/instructor/templates/pages", "13.0.88", 271828};
};

}  // namespace course::tool
