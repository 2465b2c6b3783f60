/// @file
/// Joins the parcels of a download to the students, and finds a student again by any of their
/// names.
#pragma once

#include "intake/submission.hpp"
#include "term/policy.hpp"
#include "term/roster.hpp"

namespace course::tool {

struct ClassSource {
  fs::path download;
  fs::path left_out = {};           ///< The results' folder, should it lie in the download.
  Strings layout = {};              ///< The values of --layout.
  std::vector<Person> people = {};  ///< Empty with no roster.
  bool may_guess = false;           ///< Only where no mark rests on who is who.
};

struct ClassReading {
  /// One for each person on the roster, and for each parcel with no known owner.
  std::vector<Submission> submissions;
  Strings remarks;  ///< What kind of download it is, and which junk lay in nobody's folder.
};

/// Throws an Error if the download cannot be read, holds no submission, or can be read in two ways.
ClassReading read_class(const FileKinds& kinds, const ClassSource& source,
                        const Policy& policy = {});

/// The places in `submissions` of the student, group or section called `wanted`, or of "everyone".
/// Throws an Error that begins with `place` if that could be either of two students, or is nobody.
std::vector<std::size_t> find_students(const std::vector<Submission>& submissions,
                                       const std::string& wanted, const std::string& place);

/// Likewise, but returns none in place of throwing.
std::vector<std::size_t> students_called(const std::vector<Submission>& submissions,
                                         const std::string& wanted);

void sort_by_student(std::vector<Submission>& submissions);

}  // namespace course::tool
