/// @file
/// Makes up a class for any lab, from its solutions, and knows what each student should score.
#pragma once

#include "labs/lab.hpp"
#include "system/zip.hpp"

namespace course::tool {

enum class Layout { folders, canvas, moodle };

struct SampleClass {
  Contents files;
  /// The first five columns of grades.csv, but for max_score, in its order and with no headings.
  Strings expected;
};

struct SampleOrder {
  Layout layout = Layout::folders;
  std::size_t size = 10;
  bool is_distinct = false;   ///< Whether students who did the same still differ by a comment.
  bool is_all_right = false;  ///< Otherwise they go through the ten kinds in turn.
};

/// The kinds: right, partly right, untouched, not compiling, crashing, looping, printing without
/// end, right under odd names, under a name that could be anything, and empty.
SampleClass make_sample_class(const fs::path& root, const Lab& lab, const SampleOrder& order);

/// The lines of a grades.csv, in the form of `SampleClass::expected`.
Strings rows_of_grades(const fs::path& file);

}  // namespace course::tool
