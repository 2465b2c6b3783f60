#include "release/contents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/chart.hpp"
#include "labs/answers.hpp"
#include "labs/given_files.hpp"
#include "labs/starter.hpp"
#include "release/delivery.hpp"
#include "site/markdown.hpp"

namespace course::tool {
namespace {

const Strings released_folders{
    ".devcontainer",  "cmake",         "common/hopper",          "common/include",
    "common/src",     "docs/students", "slides/00-introduction", "tests/examples",
    "tools/launcher", "tools/site"};
const Strings released_files{".clang-format",
                             ".gitattributes",
                             ".gitignore",
                             "CMakeLists.txt",
                             "CMakePresets.json",
                             "LICENSE",
                             "course",
                             "environment.yml",
                             "slides/theme.css",
                             "common/CMakeLists.txt",
                             "common/CudaLabsConfig.cmake"};

/// Students build these, and need not read them.
const Strings joined_folders{"common/driver", "common/formats", "tests/harness",   "tools/card",
                             "tools/course",  "tools/proxies",  "tools/simulator", "tools/trace"};

constexpr const char* fault_ending = ".fault.txt";

void add_files(const fs::path& root, const Strings& paths, Contents& contents) {
  for (const std::string& path : paths) {
    const fs::perms rights = fs::status(root / path).permissions();
    contents[path] = {read_file(root / path), (rights & fs::perms::owner_exec) != fs::perms::none};
  }
}

void add_lab(const fs::path& root, const Lab& lab, bool is_solved, Contents& contents) {
  const fs::path folder = fs::path("labs") / lab.name;
  const fs::path solutions = locate_answers(root, lab, true).folder;
  add_files(root, given_files(root, lab), contents);
  add_files(root, files_below(root, fs::path("slides") / lab.name), contents);
  for (const Task& task : lab.tasks) {
    const fs::path solution = solutions / task.file;
    contents[folder / task.file] = {make_starter(read_file(solution), solution)};
  }
  // The tests of the lab's program and of its tuned versions run the solutions.
  Strings tests = files_below(root, fs::path("tests/labs") / lab.name);
  std::erase_if(tests, [&](const fs::path& test) {
    return !is_solved && (test.filename().string().starts_with("program") ||
                          test.parent_path().filename() == "tuned");
  });
  add_files(root, tests, contents);
  if (!is_solved) return;
  add_files(root, files_below(root, fs::path("solutions") / lab.name), contents);
  // The program's tests use its headers.
  add_files(root, files_below(root, "tests/common"), contents);
}

/// Fills in the deck's fences, so that it can be read without building the site. The reports of
/// faults then need no files of their own.
std::string filled_deck(const fs::path& deck) {
  std::string text;
  for (Passage passage : split_at_fences(with_code_cut_in(deck))) {
    if (passage.label.ends_with(fault_ending)) passage.label = "text";
    text += passage.markdown();
  }
  return text;
}

std::string students_readme(const fs::path& root, const std::vector<Lab>& labs,
                            const Strings& solved) {
  Strings rows;
  for (const Lab& lab : labs) {
    rows.push_back(fmt::format(
        "| [{0}](labs/{0}/README.md) | {1} | {2} |", lab.name, lab.title,
        contains(solved, lab.name) ? "[published](solutions/" + lab.name + ")" : "not published"));
  }
  const bool has_twin = std::ranges::count(labs, labs.front().number(), &Lab::number) > 1;
  const std::string first = has_twin ? labs.front().short_name() : labs.front().number();
  const std::string text = read_file(root / "tools/instructor/templates/students-readme.md");
  return replace_all(replace_all(text, "@LABS@", join(rows, "\n")), "@FIRST@", first);
}

/// Turns a link to a file or folder that is not released into its words.
std::string without_dead_links(const fs::path& page, const Contents& contents) {
  return rewrite_links(contents.at(page).bytes, [&](const Link& link) {
    const std::string file = link.file(page);
    const std::string folder = fs::path(file) / "";
    const auto next = contents.lower_bound(folder);
    const bool is_folder = next != contents.end() && next->first.starts_with(folder);
    const bool is_dead = link.is_local() && !contents.contains(file) && !is_folder;
    return is_dead ? link.words : link.to(link.target);
  });
}

/// Adds a students' copy to `contents`.
Contents with_the_course(Contents contents, const fs::path& root, const std::vector<Lab>& labs,
                         const Strings& solved) {
  for (const Lab& lab : labs) add_lab(root, lab, contains(solved, lab.name), contents);
  add_files(root, released_files, contents);
  for (const std::string& folder : released_folders) {
    add_files(root, files_below(root, folder), contents);
  }
  for (const std::string& folder : joined_folders) {
    contents.merge(joined_sources(root, {folder, "common"}));
  }
  std::erase_if(contents, [](const auto& file) {
    return file.first.starts_with("slides/") && file.first.ends_with(fault_ending);
  });
  for (const Lab& lab : labs) add_chart_if_linked(root, lab, contents);
  contents["README.md"] = {students_readme(root, labs, solved)};
  for (auto& [path, file] : contents) {
    if (path.ends_with("/deck.md")) file.bytes = filled_deck(root / path);
    if (path.ends_with(".md") && !is_students_file(path))
      file.bytes = without_dead_links(path, contents);
  }
  require_no_leak(root, contents, solved);
  return contents;
}

}  // namespace

void add_chart_if_linked(const fs::path& root, const Lab& lab, Contents& contents) {
  const fs::path folder = fs::path("labs") / lab.name;
  bool is_linked = false;
  for (const auto& [path, file] : contents) {
    if (!path.ends_with(".md")) continue;
    rewrite_links(file.bytes, [&, page = path](const Link& link) {
      is_linked = is_linked || link.file(page) == folder / recorded_chart_name;
      return link.words;
    });
  }
  if (is_linked)
    contents[folder / recorded_chart_name] = {recorded_chart(root / folder, lab.title)};
}

Contents students_copy(const fs::path& root, const std::vector<Lab>& labs, const Strings& solved) {
  return with_the_course({}, root, labs, solved);
}

Contents graders_copy(const fs::path& root, const Lab& lab) {
  Contents grader = joined_sources(root, {"tools/instructor", "tools/course"});
  std::erase_if(grader, [](const auto& file) {
    return file.first.starts_with("tools/instructor/templates/");
  });
  return with_the_course(grader, root, {lab}, {});
}

}  // namespace course::tool
