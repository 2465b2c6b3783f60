/// @file
/// Where one student stands: the verdict on their files, with the instructor's decisions applied.
#pragma once

#include <optional>

#include "grading/results.hpp"
#include "term/decisions.hpp"

namespace course::tool {

class Standing {
 public:
  Standing(const Submission& submission, Decisions decisions, std::string file_stem);

  /// Takes the verdict. A task needs review if its file is in doubt, if it does not pass and
  /// another file may be its answer, or if it is blocked by such a task.
  void receive(LabResult verdict);

  /// Keeps the mark from being final, for a reason that only the instructor sees.
  void hold(const std::string& reason) { decisions_.holds.push_back(reason); }

  const Submission& submission() const { return *submission_; }
  const Identity& who() const { return submission_->who; }
  const Decisions& decisions() const { return decisions_; }
  const std::string& file_stem() const { return file_stem_; }

  /// Where the student's files go, below the results' folder.
  std::string result_file() const { return "results/" + file_stem_ + ".json"; }
  std::string feedback_file() const { return "feedback/" + file_stem_ + ".html"; }

  /// All that keeps the mark from being final, other than the tasks that need review.
  Strings holds() const;

  /// "graded", "empty", "missing", "needs-review" or "pending".
  std::string status() const;

  /// Whether there is a score to show. The rest of the members need that.
  bool is_graded() const;

  const LabResult& result() const { return *result_; }
  const Override* override_of(const TaskResult& task) const;
  bool needs_review(const TaskResult& task) const;

  /// Whether the total can go into a gradebook.
  bool is_final() const;

  double score(const TaskResult& task) const;
  double score() const { return sum(false); }
  double extra_credit() const { return sum(true); }

  /// The mark, out of the lab's points: the code and the written answers, capped, and then the
  /// penalty and the adjustments.
  double total() const;

  Mark mark() const;

 private:
  double sum(bool of_challenges) const;
  bool has_nothing_to_grade() const;

  const Submission* submission_;
  Decisions decisions_;
  std::string file_stem_;
  std::optional<LabResult> result_;
  Strings led_elsewhere_;  ///< The tasks that have a verdict, and need review only for a lead.
};

/// One for each submission, with a name for its files that is safe and unique on any file system.
std::vector<Standing> make_standings(const std::vector<Submission>& submissions,
                                     std::vector<Decisions> decisions);

/// Holds the students of each override that changes no score, and returns what is wrong with each.
Strings hold_for_idle_overrides(std::vector<Standing>& standings);

/// A line for each thing that makes the total differ from the code's score.
Strings steps_to_total(const Standing& standing);

/// What the reports say of the whole class.
struct ClassFacts {
  const Lab* lab;
  fs::path templates;  ///< The folder of the pages' templates.
  std::string toolkit;
  std::uint32_t seed = 1;
  std::string gpu = {};
  std::string confinement = {};
  bool has_hidden_tests = false;
  Files solutions = {};
  Questions questions = {};
  std::map<std::string, double> solution_milliseconds = {};  ///< By task.

  /// The task's speed against the solution's, or 0.
  double speed_of(const TaskResult& task) const;
};

}  // namespace course::tool
