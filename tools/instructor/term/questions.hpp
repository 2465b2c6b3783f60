/// @file
/// A lab's written questions, with the rubric of its answer key.
#pragma once

#include <vector>

#include "intake/submission.hpp"

namespace course::tool {

struct Question {
  std::string number;
  std::string title;
  std::string text = {};  ///< As it was given out.
  std::string key = {};
  Strings rubric = {};
  int points = 0;
  bool is_counted = true;  ///< One that needs the challenge is marked, but is in no total.
};

struct Questions {
  std::string given = {};  ///< answers.md as it was given out.
  std::vector<Question> all = {};

  /// Of those that are counted.
  int points() const;

  /// Whether the student wrote any line of their own, or handed in a document.
  bool were_tried_in(const Submission& submission) const;
};

Questions read_questions(const fs::path& root, const Lab& lab);

/// What stands under the heading with this number; all of `written` if it has no such heading.
std::string answer_to(const Question& question, const std::string& written);

}  // namespace course::tool
