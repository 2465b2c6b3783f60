#include "intake/layouts.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "intake/archive.hpp"
#include "intake/encoding.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

/// What the name of something at the top of a download says.
struct Label {
  Identity who;
  std::string file;  ///< The student's own name for it; empty for a folder that the service made.
};

std::optional<Label> moodle_label(const std::string& name) {
  static const std::regex form(R"((.*)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return std::nullopt;
  return Label{{parts.str(1) + "_" + parts.str(2), Origin::moodle, parts[1], parts[2]}, parts[3]};
}

std::optional<Label> canvas_label(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?anon_([[:alnum:]]+)_\d+_(.+))");
  static const std::regex named(R"((.*?)(_LATE|_late)?_([1-9]\d*)_[1-9]\d*_(.+))");
  static const std::regex typed(R"((.*?)(_LATE|_late)?_([1-9]\d*)_((?:text|link)\.html))");
  std::smatch parts;
  if (std::regex_match(name, parts, anonymous)) {
    return Label{{"anon_" + parts.str(2), Origin::canvas, "", "", parts[1].matched}, parts[3]};
  }
  if (!std::regex_match(name, parts, named) && !std::regex_match(name, parts, typed)) {
    return std::nullopt;
  }
  const std::string student = parts.str(1) + "_" + parts.str(3);
  return Label{{student, Origin::canvas, parts[1], parts[3], parts[2].matched}, parts[4]};
}

Label plain_label(const std::string& name) {
  const std::string student = name.substr(0, name.size() - archive_ending(name));
  return {{student, Origin::folder, student}, ""};
}

std::set<std::string> top_names(const std::vector<Item>& items) {
  std::set<std::string> names;
  for (const Item& item : items) names.insert(item.path.front());
  return names;
}

/// One archive of a student's may look like Canvas's by chance, but not most of a class's.
bool is_from_canvas(const std::vector<Item>& items) {
  const std::set<std::string> names = top_names(items);
  const auto count = std::ranges::count_if(names, [](const std::string& name) {
    return name.find('.') != std::string::npos && canvas_label(name);
  });
  return count > 0 && 2 * static_cast<std::size_t>(count) >= names.size();
}

bool is_from_a_service(const std::vector<Item>& items) {
  const auto is_moodles = [](const std::string& name) { return moodle_label(name).has_value(); };
  return is_from_canvas(items) || std::ranges::any_of(top_names(items), is_moodles);
}

/// Whether the top holds task files, or the course's own folders.
bool is_like_a_submission(const Lab& lab, const std::vector<Item>& items) {
  return !is_from_a_service(items) && std::ranges::any_of(top_names(items), [&](const auto& name) {
    return is_task_file(lab, name) || name == lab.name || name == "labs";
  });
}

/// Whether two folders at the top, other than the course's own, each have a file of one task.
bool has_rival_folders(const Lab& lab, const std::vector<Item>& items) {
  std::map<std::string, std::set<std::string>> folders_by_file;
  for (const Item& item : items) {
    if (item.path.size() == 1 || !is_task_file(lab, item.path.back())) continue;
    if (contains({"labs", "solutions", "tests"}, item.path.front())) continue;
    folders_by_file[lower_case(item.path.back())].insert(item.path.front());
  }
  return std::ranges::any_of(folders_by_file,
                             [](const auto& each) { return each.second.size() > 1; });
}

/// Takes off the folder that a whole class was zipped in.
std::vector<Item> unwrapped(const Lab& lab, std::vector<Item> items) {
  if (top_names(items).size() != 1 || is_from_a_service(items)) return items;
  std::vector<Item> inner = items;
  for (Item& item : inner) item.path.erase(item.path.begin());
  std::erase_if(inner, [](const Item& item) { return item.path.empty(); });
  inner = unwrapped(lab, inner);
  const bool is_class = is_from_a_service(inner) ||
                        (has_rival_folders(lab, inner) && !is_like_a_submission(lab, inner));
  return is_class ? inner : items;
}

Identity named_after(const fs::path& path) {
  return plain_label(decode_name(fs::canonical(path).filename())).who;
}

}  // namespace

std::vector<Submission> read_class(const Lab& lab, const fs::path& path, const fs::path& left_out) {
  const std::vector<Item> items = unwrapped(lab, list_items(lab, path, left_out));
  if (is_like_a_submission(lab, items) && !has_rival_folders(lab, items)) {
    return {choose_files(lab, named_after(path), items)};
  }

  const bool is_canvas = is_from_canvas(items);
  std::map<std::string, std::pair<Identity, std::vector<Item>>> students;
  for (Item item : items) {
    const std::string top = item.path.front();
    std::optional<Label> label = moodle_label(top);
    if (!label && is_canvas) label = canvas_label(top);
    const bool is_loose = item.path.size() == 1 && !item.is_folder && item.problem.empty();
    if (!label && is_loose && !lower_case(fs::path(top).extension()).starts_with(".cu")) {
      print_progress("Left out " + top + ": it is in no student's folder.");
      continue;
    }
    if (!label) label = plain_label(top);
    if (!label->file.empty()) {
      item.path.front() = label->file;
    } else if (item.path.size() > 1 && archive_ending(top) == 0) {
      item.path.erase(item.path.begin());
    }
    auto& [who, own] = students.try_emplace(label->who.student, label->who, 0).first->second;
    const bool is_late = who.is_late || label->who.is_late;
    if (who.origin == Origin::folder) who = label->who;  // A folder may be added for a student.
    who.is_late = is_late;
    own.push_back(std::move(item));
  }
  if (students.empty()) throw Error(exit_usage, path.string() + " holds no submission");
  const char* const layout = is_canvas                  ? "Canvas's download"
                             : is_from_a_service(items) ? "Moodle's download"
                                                        : "a folder or archive a student";
  print_progress("Read " + path.string() + " as " + layout + ".");

  std::vector<Submission> submissions;
  submissions.reserve(students.size());
  for (const auto& [student, own] : students) {
    submissions.push_back(choose_files(lab, own.first, own.second));
  }
  return submissions;
}

Submission read_submission(const Lab& lab, const fs::path& path) {
  const std::vector<Item> items = list_items(lab, path);
  return choose_files(lab, named_after(path), items);
}

const Submission& find_student(const std::vector<Submission>& submissions,
                               const std::string& wanted, const std::string& place) {
  const Submission* found = nullptr;
  Strings matches;
  for (const Submission& submission : submissions) {
    const Identity& who = submission.who;
    if (who.student == wanted || "'" + who.student == wanted) return submission;
    const Strings names{lower_case(who.student), lower_case(who.name), who.number};
    if (wanted.empty() || !contains(names, lower_case(wanted))) continue;
    found = &submission;
    matches.push_back(who.student);
  }
  if (matches.size() == 1) return *found;
  throw Error(exit_usage,
              place + ": '" + wanted + "' " +
                  (matches.empty() ? "is no student of this class, whose names are like " +
                                         submissions[submissions.size() / 2].who.student
                                   : "could be any of " + join(matches, ", ")));
}

}  // namespace course::tool
