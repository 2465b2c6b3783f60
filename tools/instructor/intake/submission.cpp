#include "intake/submission.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "intake/encoding.hpp"
#include "intake/file_names.hpp"
#include "labs/starter.hpp"

namespace course::tool {
namespace {

/// A whole copy of the course has the other labs' files too, and perhaps published solutions.
bool belongs_to_the_course(const Lab& lab, const Item& item) {
  for (std::size_t i = 0; i + 2 < item.path.size(); ++i) {
    const std::string& next = item.path[i + 1];
    const bool is_lab = next.size() > 3 && next[2] == '-' && std::isdigit(next[0] & 0x7F) != 0;
    if (item.path[i] == "labs" && is_lab && next != lab.name) return true;
    if (item.path[i] == "solutions" && is_lab) return true;
  }
  return false;
}

struct Choice {
  std::optional<std::string> text = {};
  std::string note = {};
  std::string doubt = {};
};

Choice choose_file(const std::vector<Item>& items, const std::string& file) {
  std::map<std::string, const Item*> versions;
  for (const Item& item : items) {
    if (item.is_folder || !is_named(item.path.back(), file)) continue;
    if (!item.problem.empty()) return {.doubt = shown(item) + " " + item.problem + "."};
    const std::optional<std::string> text = decode_text(item.bytes);
    if (!text) return {.doubt = shown(item) + " is not text."};
    versions.try_emplace(*text, &item);
  }
  if (versions.empty()) return {};
  // A file that is not started would score 0, so it is no rival to one that is.
  const auto is_stub = [](const auto& version) { return not_started_line(version.first) > 0; };
  const auto first = *versions.begin();
  std::erase_if(versions, is_stub);
  if (versions.empty()) versions.insert(first);
  if (versions.size() > 1) {
    Strings names;
    for (const auto& version : versions) names.push_back(shown(*version.second));
    std::ranges::sort(names);
    return {.doubt = "These differ, and any could be " + file + ": " + list_of(names) + "."};
  }
  const auto& [text, item] = *versions.begin();
  return {text, item->path.back() == file ? "" : shown(*item) + " was taken as " + file + "."};
}

/// They earn no points, so where several differ, all are shown.
void take_written_answers(const std::vector<Item>& items, Submission& submission) {
  std::map<std::string, std::string> names_by_text;
  for (const Item& item : items) {
    if (item.is_folder || !plain_name(item.path.back()).starts_with("answers")) continue;
    const auto text = is_named(item.path.back(), written_answers) && item.problem.empty()
                          ? decode_text(item.bytes)
                          : std::nullopt;
    if (text) {
      names_by_text.try_emplace(decode_prose(*text), shown(item));
    } else {
      submission.notes.push_back(shown(item) + " may hold written answers, which are not shown.");
    }
  }
  for (const auto& [text, name] : names_by_text) {
    submission.written +=
        names_by_text.size() > 1 ? fmt::format("===== {} =====\n{}\n", name, text) : text;
  }
  if (names_by_text.size() > 1) {
    submission.notes.emplace_back("It has several versions of answers.md.");
  }
}

}  // namespace

Submission choose_files(const Lab& lab, const Identity& who, const std::vector<Item>& items) {
  std::vector<Item> own = items;
  if (std::ranges::any_of(items, [](const Item& item) { return lies_in(item, {"labs"}); })) {
    std::erase_if(own, [&](const Item& item) { return belongs_to_the_course(lab, item); });
  }
  std::vector<Item> wanted = own;
  std::erase_if(wanted, [&](const Item& item) { return !could_be_wanted(lab, item.path.back()); });

  Submission submission{who};
  for (const Task& task : lab.tasks) {
    const Choice choice = choose_file(wanted, task.file);
    if (choice.text) submission.tasks[task.file] = *choice.text;
    if (!choice.doubt.empty()) submission.doubts[task.file] = choice.doubt;
    if (!choice.note.empty()) submission.notes.push_back(choice.note);
  }
  const std::vector<HidingPlace> places = hiding_places(lab, own);
  for (const Task& task : lab.tasks) {
    const std::string doubt = doubt_about(task, submission.tasks, places);
    if (!doubt.empty()) submission.doubts.try_emplace(task.file, doubt);
  }
  Strings unused;
  for (const HidingPlace& place : places) unused.push_back(place.description);
  if (submission.doubts.empty() && !unused.empty()) {
    submission.notes.push_back("Not graded: " + list_of(unused) + ".");
  }
  take_written_answers(own, submission);
  if (submission.tasks.empty() && submission.doubts.empty()) {
    Strings names;
    for (const Item& item : items) {
      if (!item.is_folder) names.push_back(shown(item));
    }
    submission.notes.push_back(names.empty()
                                   ? "It holds no file."
                                   : "It holds no task file, only " + list_of(names) + ".");
  }
  return submission;
}

}  // namespace course::tool
