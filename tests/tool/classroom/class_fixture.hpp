/// @file
/// Runs the instructor's commands on classes that the tests write.
#pragma once

#include "commands/tool_fixture.hpp"
#include "labs/manifest.hpp"
#include "release/delivery.hpp"
#include "sample_class.hpp"
#include "sandbox/choice.hpp"
#include "system/zip.hpp"
#include "unit/matchers.hpp"

namespace course::tool {

class ClassTest : public ToolTest {
 protected:
  /// Writes a file below the scratch folder, with its folders.
  void put(const fs::path& path, const std::string& text, bool is_program = false) const {
    write_packed(here / path, {text, is_program});
  }

  void put_all(const fs::path& folder, const Contents& contents) const {
    for (const auto& [path, file] : contents) write_packed(here / folder / path, file);
  }

  void put_zip(const fs::path& path, const Contents& contents) const {
    fs::create_directories((here / path).parent_path());
    write_zip(COURSE_CMAKE, contents, here / path);
  }

  std::string text(const fs::path& path) const { return read_file(here / path); }

  Outcome shell(const std::string& script, const fs::path& folder = "",
                const Strings& environment = {}) const {
    return run_captured({{"bash", "-c", script}, environment, here / folder});
  }

  /// Grades the Julia lab into out/. Only the tests of the sandbox insist on having one.
  Strings grading(const std::string& path, const Strings& more = {}) const {
    Strings arguments{"grade", path, "--lab", "julia", "--out", "out"};
    if (!contains(more, "--slurm")) append(arguments, {"--on", "sim"});
    if (!can_confine()) arguments.emplace_back("--no-sandbox");
    append(arguments, more);
    return arguments;
  }

  Outcome grade(const std::string& path, const Strings& more = {}) const {
    return course(grading(path, more));
  }

  Strings rows() const { return rows_of_grades(here / "out/grades.csv"); }

  static bool can_confine() {
    static const bool can = run_captured({{"sh", "-c",
                                           "bwrap --unshare-pid --unshare-net --ro-bind / / "
                                           "--proc /proc true"}})
                                .succeeded();
    return can;
  }

  static bool has_libarchive() {
#ifdef COURSE_HAS_ARCHIVE
    return true;
#else
    return false;
#endif
  }

  const Lab julia = load_labs(root, "julia").front();
};

/// For a test that runs a copy's own launcher, which must not find this course's build. It
/// compiles much and runs little, so nothing is optimised, unless a cache has the optimised code.
inline const Strings own_build = [] {
  Strings settings{"COURSE_BUILD_DIR"};
  const bool has_cache = std::getenv("CMAKE_CXX_COMPILER_LAUNCHER") != nullptr;
  if (!has_cache) settings.emplace_back("CMAKE_BUILD_TYPE=None");
  return settings;
}();

inline void link_dependencies(const fs::path& copy) {
  if (!fs::exists(root / ".deps")) return;
  fs::create_directory(copy / ".deps");
  for (const char* part : {"include", "lib"}) {
    if (fs::exists(root / ".deps" / part)) {
      fs::create_directory_symlink(root / ".deps" / part, copy / ".deps" / part);
    }
  }
}

}  // namespace course::tool
