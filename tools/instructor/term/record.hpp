/// @file
/// What `grade` remembers of a class from run to run: each student's work and mark, which work each
/// of the instructor's lines judged, and which files it wrote.
#pragma once

#include <functional>

#include "classroom/store.hpp"
#include "system/json.hpp"
#include "term/students.hpp"

namespace course::tool {

/// A student's mark, and the things that it rests on.
struct Mark {
  std::string text;   ///< The total, or the status if there is none.
  Files causes = {};  ///< Each as a sentence, under its subject.
};

class Record {
 public:
  struct Entry {
    std::string student;
    std::optional<Submission> work = {};  ///< As it was last graded, if that is known.
    std::optional<Mark> mark = {};        ///< None for a student who is new.
    Files judged = {};                    ///< The version of the work, by the instructor's line.
    Strings names = {};                   ///< That the student had in earlier runs.
    Strings uploads = {};     ///< The digests of their task files on a service, the oldest first.
    std::string sender = {};  ///< The service's number for them.
    Files old_statuses = {};  ///< By task; only from `entries_from_results`.
  };

  /// Reads the record in `out`, and writes nothing.
  explicit Record(const fs::path& out);

  /// Finds each student's entry. One who is not in this download keeps their earlier work, unless
  /// they are `ignored`. Returns the names of those.
  Strings bring_forward(std::vector<Submission>& submissions, const Strings& ignored,
                        bool has_roster);

  /// The version of the student's work that `line` is about. The instructor wrote a new line after
  /// reading the last run's results, so it is about the work of that run.
  using Version = std::function<std::string(const Submission&)>;
  std::string version_judged(const Submission& submission, const std::string& line,
                             const Version& version);

  /// A note about the student that lasts as long as each run asks for it. It is empty at first.
  std::string& note_on(const Submission& submission, const std::string& subject);

  /// Whether the last run had this line, for any student.
  bool knows(const std::string& line) const;

  /// Removes all that the last run wrote, and notes what this one may write. Paths are below `out`.
  void replace_outputs(const Strings& outputs);

  /// Keeps the work and the marks, which are in the same order. Returns how many marks changed.
  std::size_t finish(const std::vector<Submission>& submissions, const std::vector<Mark>& marks);

  /// Each change of a mark: when, whose, from what, to what, and why.
  std::string changes_csv() const;

  /// The work in the last run, for a comparison with a later term's.
  std::vector<Submission> work() const;

 private:
  /// Gives the entry to `now`, and its work too if `now` has none. Returns whether it did that.
  bool pass_on(const Entry& entry, bool has_work, Submission& now);

  /// Whether the files of a row that was held are in another row now, and were not before.
  bool has_moved(const Entry& entry, const std::vector<Submission>& submissions) const;

  void save() const;
  void note_change(const std::string& student, const std::string& was, const std::string& now,
                   const std::string& why);

  fs::path out_;
  std::vector<Entry> earlier_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, Files> judged_now_;
  Strings outputs_;
  std::vector<Strings> changes_;
};

fs::path record_file(const fs::path& out);

Json stored_entry(const Record::Entry& entry, const Store& store);
Record::Entry restored_entry(const Json& object, const Store& store);

/// A grading folder from a release that kept no record has only its results to go by. Returns an
/// entry for each student there, and adds their files to `outputs`.
std::vector<Record::Entry> entries_from_results(const fs::path& out, Strings& outputs);

/// Whether that release graded exactly these `files`, with the verdict that it gave this student.
bool was_graded_on(const Record::Entry& entry, const Files& files, const Store& store);

}  // namespace course::tool
