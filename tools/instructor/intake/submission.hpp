/// @file
/// What one student handed in, and which of it is each task's answer.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "intake/file_kinds.hpp"

namespace course::tool {

struct Identity {
  std::string student;  ///< The name in grades.csv, which is unique in the class.
  std::string name = {};
  std::string group = {};
  std::string section = {};
  Strings own_keys = {};     ///< Of all that the student may be called. See words.hpp.
  Strings shared_keys = {};  ///< Likewise, of their group and their section.
  std::optional<std::size_t> gradebook_row = {};
  std::string listing =
      {};  ///< What tells the student from all others on the roster, if they are on it.
  bool is_stray = false;  ///< It is only a name for some files, whose owner is not known.
};

/// Texts by the course's names for their files.
using Files = std::map<std::string, std::string>;

struct Submission {
  Identity who;
  Files tasks = {};
  Strings parcels = {};  ///< Where it lies in the download.
  Files sources = {};    ///< Where each of `tasks` was found.
  std::string written = {};
  Files doubts = {};   ///< Why no file could be taken for a task, though one may be there.
  Files leads = {};    ///< Where a better answer may be than the file that was taken.
  Files unused = {};   ///< The digests of the files behind the doubts and the leads, by path.
  Files papers = {};   ///< Likewise, of the documents, which may hold written answers.
  Strings notes = {};  ///< What was renamed, missing or left out.
  Strings holds = {};  ///< Why it may not be this student's work, or not all of it.
  Arrival arrival = {};
  Strings hand_back = {};   ///< The names under which the service takes feedback.
  std::string sender = {};  ///< The service's number for the student, if its names give one.
  Files confirmations =
      {};  ///< The digest of what each "files of" line gives it, by the line's text.
  bool is_missing = false;

  /// Whether it has this task's file, and has begun the task there.
  bool has_started(const std::string& file) const;

  /// Changes with anything that a mark for the task could rest on.
  std::string version_of(const Lab& lab, const Task& task) const;
  std::string version_of_code(const Lab& lab) const;
  std::string version_of_written() const;
  std::string version(const Lab& lab) const;
};

/// Each of `items` is used, or is junk, or is behind a doubt or a lead, or is one of the papers.
Submission choose_files(const FileKinds& kinds, const Identity& who, const Items& items);

}  // namespace course::tool
