#include "intake/usual_words.hpp"

#include <algorithm>
#include <regex>

#include "intake/words.hpp"

namespace course::tool {
namespace {

const Strings version_words{"attempt",  "backup", "bak",  "copy", "draft",  "final",
                            "first",    "fixed",  "late", "new",  "old",    "resubmission",
                            "resubmit", "second", "try",  "v",    "version"};

const Strings work_words{
    "answer",  "answers", "assignment", "build",     "checkpoints", "code",  "course",
    "cu",      "cuda",    "cuh",        "debug",     "exercise",    "files", "gpu",
    "gz",      "history", "homework",   "hw",        "ipynb",       "lab",   "labs",
    "main",    "master",  "md",         "my",        "of",          "pdf",   "project",
    "release", "report",  "solution",   "solutions", "source",      "src",   "submission",
    "tar",     "task",    "txt",        "work",      "zip"};

const Strings class_words{"class",    "extensions", "late",        "resubmissions", "section",
                          "sections", "students",   "submissions", "tutorial"};

}  // namespace

Strings telling_words(const Lab& lab, const Strings& words) {
  std::string own = lab.short_name();
  for (const Task& task : lab.tasks) own += " " + task.file;
  const Strings labs_words = words_of(own);
  Strings telling = words;
  const auto removed = std::erase_if(telling, [&](const std::string& word) {
    return contains(version_words, word) || contains(work_words, word) ||
           contains(labs_words, word);
  });
  // The 2 of "lab2" says nothing, but a folder that is only called 2 may be a student's.
  std::erase_if(telling, [&](const std::string& word) {
    return removed > 0 && is_number(word) && word.size() < 3;
  });
  return telling;
}

Strings telling_words(const Lab& lab, const std::string& name) {
  return telling_words(lab, words_of(name));
}

bool sounds_like_a_class(const std::string& name) {
  const Strings words = words_of(name);
  return std::ranges::find_first_of(words, class_words) != words.end();
}

std::string key_without_version(const std::string& name) {
  static const std::regex count(R"(\(\d+\)|(^|[^a-z])(v|version|attempt|try|copy)[ _-]?\d+)",
                                std::regex::icase);
  Strings words = words_of(std::regex_replace(name, count, " "));
  std::erase_if(words, [](const std::string& word) { return contains(version_words, word); });
  return key_of(words);
}

}  // namespace course::tool
