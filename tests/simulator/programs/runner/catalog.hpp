/// @file
/// Finds the cases, and what is expected of them, in the programs' sources.
#pragma once

#include <ostream>
#include <set>
#include <string>
#include <vector>

namespace programs {

struct Case {
  /// What the faulty form must draw.
  enum class Verdict { has_no_faulty_form, error, warning, only_a_wrong_result };

  std::string program;
  std::string file;  ///< The source's name, without its folder.
  std::string name;
  Verdict verdict = Verdict::has_no_faulty_form;
  std::string kinds = {};  ///< One kind, or several that are all fair, with `|` between them.
  std::set<int> fault_lines = {};
};

inline void PrintTo(const Case& shown, std::ostream* out) {
  *out << shown.file << ' ' << shown.name;
}

/// The cases that the files in `folder` declare with the macros of support/cases.hpp.
std::vector<Case> cases_in(const std::string& folder);

/// One case for each file in samples/, whose first line names the kind.
std::vector<Case> samples();

}  // namespace programs
