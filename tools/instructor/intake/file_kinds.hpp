/// @file
/// Gives every file of a submission its kind, so that none is passed over in silence.
#pragma once

#include "intake/file_names.hpp"

namespace course::tool {

enum class FileKind {
  junk,       ///< Known to be no answer: the course's own file, data, a compiled program.
  picture,    ///< No answer to a task, but perhaps a photograph of written answers.
  task,       ///< It has the name of a task's file.
  set_aside,  ///< So has this, but it lies where the course itself keeps copies.
  written,    ///< answers.md.
  code,       ///< Code under another name, or an archive that cannot be opened.
  backup,     ///< An editor's.
  document    ///< Anything else.
};

struct SortedFile {
  const Item* item;
  FileKind kind;
  const Task* task;  ///< The one that its name suggests, or null.
};

/// Knows the files that the course gives out.
class FileKinds {
 public:
  FileKinds(const fs::path& root, const Lab& lab);

  const Lab& lab() const { return lab_; }

  /// answers.md as it was given out.
  const std::string& questions() const { return questions_; }

  /// Leaves out the folders that could be opened.
  std::vector<SortedFile> sort(const Items& items) const;

 private:
  FileKind kind_of(const Item& item, const Strings& copies, bool has_manifest) const;

  const Lab& lab_;
  Strings given_;  ///< How the paths of the lab's files and tests end.
  std::string questions_;
  Strings other_labs_;  ///< Their folders' names.
};

}  // namespace course::tool
