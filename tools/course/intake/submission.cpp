#include "intake/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "intake/encoding.hpp"
#include "labs/starter.hpp"

namespace course::tool {
namespace {

/// Undoes what browsers, file managers and editors do to a name: "Render-Fast (1).CU.txt" is
/// render_fast.cu.
std::string plain_name(const std::string& name) {
  static const std::regex marks(
      R"(( ?\(\d{1,3}\)|[- ]\d{1,3}|( -)? copy){0,4}(\.cuh?|\.md)(-\d{1,3})?(\.txt)?$)");
  const std::string plain = std::regex_replace(lower_case(name), marks, "$3");
  return replace_all(replace_all(plain, "-", "_"), " ", "_");
}

bool is_named(const std::string& name, const std::string& file) {
  return plain_name(name) == plain_name(file);
}

bool lies_in(const Item& item, const Strings& folders) {
  return std::any_of(item.path.begin(), item.path.end() - 1,
                     [&](const std::string& part) { return contains(folders, lower_case(part)); });
}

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

std::string shown(const Item& item) { return join(item.path, "/"); }

std::string list_of(Strings names) {
  constexpr std::size_t most = 6;
  if (const std::size_t count = names.size(); count > most) {
    names.resize(most);
    names.push_back("and " + std::to_string(count - most) + " more");
  }
  return join(names, ", ");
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
  // A file that is not started would score 0, so it is no rival to one that is.
  const auto is_stub = [](const auto& version) { return not_started_line(version.first) > 0; };
  if (!versions.empty()) {
    const auto first = *versions.begin();
    std::erase_if(versions, is_stub);
    if (versions.empty()) versions.insert(first);
  }
  if (versions.empty()) return {};
  if (versions.size() > 1) {
    Strings names;
    for (const auto& version : versions) names.push_back(shown(*version.second));
    std::ranges::sort(names);
    return {.doubt = "These differ, and any could be " + file + ": " + list_of(names) + "."};
  }
  const auto& [text, item] = *versions.begin();
  return {text, item->path.back() == file ? "" : shown(*item) + " was taken as " + file + "."};
}

/// Something in a submission that may hold an answer, though it is no task's file.
struct HidingPlace {
  std::string description;
  const Task* task;  ///< The one that its name suggests, or null.
  bool is_sealed;    ///< An archive or folder that cannot be opened.
};

const Task* task_suggested_by(const Lab& lab, const std::string& plain) {
  const Task* best = nullptr;
  for (const Task& task : lab.tasks) {
    const bool has_stem = plain.find(fs::path(task.file).stem()) != std::string::npos;
    if (has_stem && (best == nullptr || task.file.size() > best->file.size())) best = &task;
  }
  return best;
}

std::vector<HidingPlace> hiding_places(const Lab& lab, const std::vector<Item>& items) {
  std::vector<HidingPlace> places;
  for (const Item& item : items) {
    if (lies_in(item, {"app", "example", "tests", "tools", "common", "support", "docs"})) continue;
    if (item.is_folder) {
      if (!item.problem.empty())
        places.push_back({shown(item) + ", which " + item.problem, nullptr, true});
      continue;
    }
    const std::string name = plain_name(item.path.back());
    const std::string ending = fs::path(name).extension();
    const Task* const task = task_suggested_by(lab, name);
    const bool may_be_code = contains({".cu", ".cuh", ".cpp", ".c", ".ipynb"}, ending) ||
                             contains({"text.html", "link.html", "onlinetext.html"}, name) ||
                             (task != nullptr && !contains({".svg", ".png", ".hpp", ".o"}, ending));
    if (may_be_code && !is_task_file(lab, name)) places.push_back({shown(item), task, false});
  }
  return places;
}

/// A starter that was left alone is usual, so it takes a better reason to doubt than a missing
/// file.
std::string doubt_about(const Task& task, const Files& found,
                        const std::vector<HidingPlace>& places) {
  const auto is_started = [](const auto& file) { return not_started_line(file.second) == 0; };
  const auto own = found.find(task.file);
  const bool is_missing = own == found.end();
  if (!is_missing && is_started(*own)) return "";
  const bool may_be_anywhere = is_missing || std::ranges::none_of(found, is_started);
  Strings candidates;
  for (const HidingPlace& place : places) {
    if (place.task == &task || place.is_sealed || (place.task == nullptr && may_be_anywhere)) {
      candidates.push_back(place.description);
    }
  }
  if (candidates.empty()) return "";
  return task.file + (is_missing ? " is missing" : " is not started") +
         ", but its answer may be in " + list_of(candidates) + ".";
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
  if (names_by_text.size() > 1)
    submission.notes.emplace_back("It has several versions of answers.md.");
}

}  // namespace

bool could_be_wanted(const Lab& lab, const std::string& name) {
  const std::string plain = plain_name(name);
  return plain.ends_with(written_answers) || std::ranges::any_of(lab.tasks, [&](const Task& task) {
           return plain.ends_with(lower_case(task.file));
         });
}

bool is_task_file(const Lab& lab, const std::string& name) {
  return std::ranges::any_of(lab.tasks,
                             [&](const Task& task) { return is_named(name, task.file); });
}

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
  if (submission.doubts.empty() && !unused.empty())
    submission.notes.push_back("Not graded: " + list_of(unused) + ".");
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
