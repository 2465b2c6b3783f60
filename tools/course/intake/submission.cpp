#include "intake/submission.hpp"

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
  if (file != written_answers && !versions.empty()) {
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

/// Where a missing task could be: in source files of other names, or in what cannot be opened.
Strings hiding_places(const Lab& lab, const std::vector<Item>& items) {
  Strings places;
  for (const Item& item : items) {
    const fs::path name = plain_name(item.path.back());
    if (lies_in(item, {"app", "example", "tests", "tools", "common", "support"})) continue;
    const bool is_source =
        contains({".cu", ".cuh", ".cpp", ".c", ".ipynb"}, name.extension().string());
    const bool has_task_stem = std::ranges::any_of(lab.tasks, [&](const Task& task) {
      return fs::path(task.file).stem() == name.stem() && name.extension() != ".svg";
    });
    if (item.is_folder && !item.problem.empty()) {
      places.push_back(shown(item) + ", which " + item.problem);
    } else if (!item.is_folder && (is_source || has_task_stem) &&
               !is_task_file(lab, item.path.back())) {
      places.push_back(shown(item));
    }
  }
  return places;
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
  std::erase_if(own, [&](const Item& item) { return belongs_to_the_course(lab, item); });
  std::vector<Item> wanted = own;
  std::erase_if(wanted, [&](const Item& item) { return !could_be_wanted(lab, item.path.back()); });
  const Strings places = hiding_places(lab, own);

  Submission submission{who};
  for (const Task& task : lab.tasks) {
    Choice choice = choose_file(wanted, task.file);
    if (!choice.text && choice.doubt.empty() && !places.empty()) {
      choice.doubt = task.file + " is missing, but its answer may be in " + list_of(places) + ".";
    }
    if (choice.text) submission.tasks[task.file] = *choice.text;
    if (!choice.doubt.empty()) submission.doubts[task.file] = choice.doubt;
    if (!choice.note.empty()) submission.notes.push_back(choice.note);
  }
  const Choice written = choose_file(wanted, written_answers);
  submission.written = written.text.value_or("");
  for (const std::string& note : {written.note, written.doubt}) {
    if (!note.empty()) submission.notes.push_back(note);
  }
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
