/// @file
/// What the instructor has decided about each student, in the three files of the results' folder.
#pragma once

#include "term/questions.hpp"
#include "term/record.hpp"
#include "term/students.hpp"

namespace course::tool {

struct Override {
  double score = 0;
  std::string reason;
  std::string place = {};  ///< Such as "overrides.csv:2".
};

/// In place of a task: gives no more points to each that needs review and has no score of its own.
inline constexpr const char* all_in_doubt = "*";

inline constexpr const char* overrides_headings = "student,task,score,reason\n";

struct WrittenMarks {
  std::map<std::string, double> marks = {};  ///< By the question's number.
  std::string comment = {};
  std::string row_name = {};        ///< The student's in the sheet, or their group's.
  double weight = 0;                ///< Their share of the total.
  std::optional<double> share = 0;  ///< Of their points; nothing until all are marked.
};

struct Decisions {
  std::map<std::string, Override> overrides = {};  ///< By task.
  WrittenMarks written = {};
  Lateness lateness = {};
  std::vector<Points> adjustments = {};
  std::optional<Points> mark = {};  ///< It replaces the total.
  Strings holds = {};               ///< What the instructor must still decide.
};

/// Each function throws an Error with the line and the cause if a line of its file is wrong.
class Decider {
 public:
  Decider(const Lab& lab, const std::vector<Submission>& submissions, Record& record)
      : decisions(submissions.size()), lab_(lab), submissions_(submissions), record_(record) {}

  void apply_policy(const Policy& policy);
  void read_overrides(const fs::path& file);

  /// Returns the sheet with a row for all answers that have none, or nothing if none is lacking.
  std::optional<std::string> read_written_marks(const fs::path& file, const Questions& questions,
                                                double weight);

  std::vector<Decisions> decisions;  ///< In the order of the submissions.

 private:
  /// Whether the student's work is still what it was when the instructor wrote `line`. If not, the
  /// student is held. A new line is about the work of the last run, unless it `is_about_now`.
  bool still_applies(std::size_t student, const std::string& line, const std::string& place,
                     const Record::Version& version, bool is_about_now = false);

  /// Moodle's worksheet and its download may be of different attempts. Returns how that shows.
  std::string doubt_about_time(const Submission& submission);
  bool time_applies(std::size_t student, const Ruling<Arrival>& stated, bool is_for_everyone);

  const Lab& lab_;
  const std::vector<Submission>& submissions_;
  Record& record_;
};

}  // namespace course::tool
