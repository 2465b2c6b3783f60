/// @file
/// One run of `grade`: finds what is left to grade, has it graded, and writes each result at once.
#pragma once

#include <ctime>
#include <mutex>

#include "classroom/marker.hpp"
#include "classroom/store.hpp"
#include "reports/standing.hpp"

namespace course::tool {

class ClassRun {
 public:
  ClassRun(const Toolchain& toolchain, const Lab& lab, const ClassSettings& settings,
           const fs::path& out);

  const ClassFacts& facts() const { return facts_; }

  /// Grades the solution. A run that `is_for_some` students must have the tests of the last one.
  void try_the_tests(bool is_for_some);

  /// Gives each of `standings` the verdict that an earlier run left, if it still holds. `only` are
  /// the places of those to grade again, alone; or empty.
  void begin(std::vector<Standing>& standings, const std::vector<std::size_t>& only);

  /// Either grades what `begin` has left.
  void grade_here(std::size_t jobs);
  void grade_on_slurm(std::size_t jobs, const Strings& sbatch_options);

  /// Writes the student's two files.
  void publish(const Standing& standing) const;

 private:
  void grade_the_solution();
  void find_work(std::vector<Standing>& standings, const std::vector<std::size_t>& only);
  void publish(const std::string& key, const LabResult& verdict);
  void report_progress(const std::string& key);

  const Lab& lab_;
  fs::path out_;
  Store store_;
  Marker marker_;
  ClassPlan plan_;
  ClassFacts facts_;
  std::map<std::string, std::vector<Standing*>> students_by_key_;
  Strings keys_to_grade_;
  std::mutex progress_;
  std::size_t graded_ = 0;
  std::time_t started_ = 0;
};

/// Throws an Error unless the solution gets full marks: then the tests, or the machine, would be
/// unfair to everyone.
void require_full_marks(const LabResult& solution);

/// The finished task files; none in a copy of the course that lacks them.
Files read_solutions(const fs::path& root, const Lab& lab);

}  // namespace course::tool
