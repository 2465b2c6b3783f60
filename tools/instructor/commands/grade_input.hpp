/// @file
/// What `grade` is told, and all that it reads before the long work starts.
#pragma once

#include "commands/instructor_commands.hpp"
#include "reports/gradebook.hpp"
#include "reports/similarity.hpp"

namespace course::tool {

struct GradeOptions {
  TestOptions tests = {};
  std::string path = {}, out = {}, student = {}, roster = {}, gradebook = {}, column = {};
  std::string on = "auto";
  Strings layout = {}, earlier = {};
  std::uint32_t jobs = 0;  ///< 0 leaves it to the machine.
  bool slurm = false, no_sandbox = false, dry_run = false;
  Strings sbatch_options = {};
};

GradeOptions read_grade_options(CommandLine& line);

inline constexpr const char* filled_gradebook = "gradebook-filled.csv";

/// Bad input is found here, and nothing is written.
struct ClassInput {
  ClassInput(const GradeOptions& options, const fs::path& root, const Lab& lab,
             const fs::path& out);

  Record record;
  std::vector<Submission> submissions;
  std::vector<Decisions> decisions;
  std::vector<std::size_t> only;  ///< Those whom --student names.
  std::optional<Gradebook> gradebook;
  std::vector<EarlierWork> earlier;
  std::map<fs::path, std::string>
      to_write;  ///< The instructor's files, and the copies of the sheets.
};

/// Who would be graded on which files.
std::string dry_run_text(const Lab& lab, const ClassInput& input);

}  // namespace course::tool
