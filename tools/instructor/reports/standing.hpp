/// @file
/// Where one student stands: the verdict on their files, with the doubts and overrides applied.
#pragma once

#include <optional>

#include "grading/results.hpp"
#include "intake/overrides.hpp"

namespace course::tool {

class Standing {
 public:
  Standing(const Submission& submission, Overrides overrides, std::string file_stem);

  /// Takes the verdict. A task whose file is in doubt, or that needs such a task, needs review.
  void receive(LabResult verdict);

  const Submission& submission() const { return *submission_; }
  const Identity& who() const { return submission_->who; }
  const std::string& file_stem() const { return file_stem_; }

  /// Where the student's files go, below the results' folder.
  std::string result_file() const { return "results/" + file_stem_ + ".json"; }
  std::string feedback_file() const { return "feedback/" + file_stem_ + ".html"; }

  /// The rest of the members need it to be.
  bool is_graded() const { return result_.has_value(); }

  /// "graded", "empty", "needs-review" or "pending".
  std::string status() const;

  const LabResult& result() const { return *result_; }
  const Override* override_of(const TaskResult& task) const;
  bool needs_review(const TaskResult& task) const;

  /// Whether the score can go into a gradebook.
  bool is_final() const;

  double score(const TaskResult& task) const;
  double score() const { return sum(false); }
  double extra_credit() const { return sum(true); }

 private:
  double sum(bool of_challenges) const;

  const Submission* submission_;
  Overrides overrides_;
  std::string file_stem_;
  std::optional<LabResult> result_;
};

/// One for each submission, with a name for its files that is safe and unique on any file system.
std::vector<Standing> make_standings(const std::vector<Submission>& submissions,
                                     std::map<std::string, Overrides> overrides);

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
  std::string questions = {};                                ///< answers.md as it was given out.
  std::map<std::string, double> solution_milliseconds = {};  ///< By task.

  /// The task's speed against the solution's, or 0.
  double speed_of(const TaskResult& task) const;
};

}  // namespace course::tool
