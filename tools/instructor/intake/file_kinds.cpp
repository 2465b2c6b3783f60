#include "intake/file_kinds.hpp"

#include <algorithm>

#include "intake/labels.hpp"
#include "labs/given_files.hpp"

namespace course::tool {
namespace {

/// What lies beside labs/ in a copy of the course, of this release or an earlier one.
const Strings parts_of_a_copy{"CMakeLists.txt",
                              "CMakePresets.json",
                              "LICENSE",
                              "README.md",
                              "cmake",
                              "common",
                              "compile_commands.json",
                              "course",
                              "docs",
                              "environment.yml",
                              "release.json",
                              "scripts",
                              "slides",
                              "solutions",
                              "support",
                              "tests",
                              "tools"};

const Strings tools_own_files{".clang-format",  ".clang-tidy", ".clangd",     ".devcontainer",
                              ".gitattributes", ".github",     ".gitignore",  ".gitkeep",
                              ".idea",          ".vs",         ".vscode",     "CMakeCache.txt",
                              "CMakeFiles",     "Makefile",    "build.ninja", ".ninja_deps",
                              ".ninja_log"};

const Task* task_suggested_by(const Lab& lab, const std::string& plain) {
  const Task* best = nullptr;
  for (const Task& task : lab.tasks) {
    const bool has_stem = plain.find(fs::path(task.file).stem()) != std::string::npos;
    if (has_stem && (best == nullptr || task.file.size() > best->file.size())) best = &task;
  }
  return best;
}

bool has_any_part(const Item& item, const Strings& parts) {
  return std::ranges::find_first_of(item.path, parts) != item.path.end();
}

/// The folders that hold a labs/, each with its last slash.
Strings copies_of_the_course(const Items& items) {
  Strings copies;
  for (const Item& item : items) {
    const std::string path = "/" + shown(item);
    const std::size_t labs = path.find("/labs/");
    const std::string copy = path.substr(0, labs + 1);
    if (labs != std::string::npos) add_once(copies, copy);
  }
  return copies;
}

bool is_part_of_a_copy(const std::string& path, const Strings& copies) {
  return std::ranges::any_of(copies, [&](const std::string& copy) {
    return path.starts_with(copy) &&
           contains(parts_of_a_copy,
                    path.substr(copy.size(), path.find('/', copy.size()) - copy.size()));
  });
}

}  // namespace

FileKinds::FileKinds(const fs::path& root, const Lab& lab)
    : lab_(lab),
      questions_(normalise(read_file_or_nothing(root / "labs" / lab.name / written_answers))) {
  for (const fs::path file : given_files(root, lab)) {
    given_.push_back("/" + file.lexically_relative(fs::path("labs") / lab.name).string());
  }
  for (const fs::path test : files_below(root, fs::path("tests/labs") / lab.name)) {
    given_.push_back("/" + test.filename().string());
  }
  for (const auto& folder : fs::directory_iterator(root / "labs")) {
    const std::string name = folder.path().filename();
    if (name != lab.name) other_labs_.push_back(name);
  }
}

FileKind FileKinds::kind_of(const Item& item, const Strings& copies, bool has_manifest) const {
  const std::string &name = item.path.back(), path = "/" + shown(item);
  if (item.is_folder) return FileKind::code;
  const bool is_backup = name.ends_with('~') || name.ends_with('#') || name.ends_with(".swp") ||
                         has_any_part(item, {".history", ".ipynb_checkpoints"});
  if (is_backup) return FileKind::backup;
  const bool is_the_courses =
      is_part_of_a_copy(path, copies) || path.find("/build/course/") != std::string::npos;
  if (is_task_file(lab_, name)) return is_the_courses ? FileKind::set_aside : FileKind::task;
  if (is_the_courses || has_any_part(item, other_labs_)) return FileKind::junk;
  if (is_named(name, written_answers)) return FileKind::written;

  const auto ends_path = [&](const std::string& given) { return path.ends_with(given); };
  // Students write a README.md of their own too. The handout comes with the rest of the lab's
  // folder.
  const bool is_given =
      std::ranges::any_of(given_, ends_path) && (has_manifest || name != "README.md");
  if (is_given || has_any_part(item, tools_own_files) || item.content == Content::nothing)
    return FileKind::junk;
  const std::string ending = fs::path(plain_name(name)).extension();
  if (contains({".png", ".jpg", ".jpeg"}, ending)) return FileKind::picture;
  if (is_made_by_a_program(name) || item.content == Content::program) return FileKind::junk;
  if (item.content == Content::code || contains({".cu", ".cuh", ".cpp", ".c", ".ipynb"}, ending)) {
    return FileKind::code;
  }
  return name == blackboard_receipt ? FileKind::junk : FileKind::document;
}

std::vector<SortedFile> FileKinds::sort(const Items& items) const {
  const Strings copies = copies_of_the_course(items);
  const bool has_manifest =
      std::ranges::any_of(items, [](const Item& item) { return item.path.back() == "lab.json"; });
  std::vector<SortedFile> files;
  for (const Item& item : items) {
    if (item.is_folder && item.problem.empty()) continue;
    const Task* const task =
        item.is_folder ? nullptr : task_suggested_by(lab_, plain_name(item.path.back()));
    files.push_back({&item, kind_of(item, copies, has_manifest), task});
  }
  return files;
}

}  // namespace course::tool
