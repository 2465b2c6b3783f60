/// @file
/// Runs the instructor's commands on classes that the tests write.
#pragma once

#include "commands/tool_fixture.hpp"
#include "labs/lab.hpp"
#include "release/delivery.hpp"
#include "sample_class.hpp"
#include "sandbox/sandbox.hpp"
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

  /// Moves the tool to a course in course/ whose Julia lab has only these `tasks`. Compiling is
  /// most of what grading costs, and every run of `grade` begins with the whole solution.
  void use_small_course(const nlohmann::json& tasks) {
    const fs::path small = here / "course";
    for (const char* part : {"labs/02-julia", "solutions/02-julia"}) {
      fs::create_directories(small / part);
      fs::copy(root / part, small / part, fs::copy_options::recursive);
    }
    put("course/labs/02-julia/lab.json",
        nlohmann::json{
            {"format", 1}, {"name", julia.name}, {"title", julia.title}, {"tasks", tasks}}
            .dump());
    const auto moved = [&](std::string paths) {
      paths = replace_all(paths, (main_build / "").string(), (here / "build/").string());
      for (const char* part : {"common", "labs", "tests", "tools"}) {
        paths = replace_all(paths, (root / part).string(), (small / part).string());
      }
      return paths;
    };
    use_borrowed_build({{"root", small.string()},
                        {"simulator", moved(main_toolchain()["simulator"])},
                        {"hooks", moved(main_toolchain()["hooks"])}});
    put("build/recipes/02-julia.json", moved(text("build/recipes/02-julia.json")));
    for (const char* part : {"common", "labs", "tests", "tools"}) {
      fs::create_directory_symlink(main_build / part, here / "build" / part);
      if (!fs::exists(small / part)) fs::create_directory_symlink(root / part, small / part);
    }
  }

  /// A task of the Julia lab for `use_small_course`, with only these groups, worth these points.
  nlohmann::json small_task(const std::string& name,
                            const std::map<std::string, int>& points) const {
    nlohmann::json task{{"name", name}, {"title", name}, {"file", julia.task(name).file}};
    for (const auto& [group, worth] : points) {
      task["groups"].push_back({{"name", group}, {"title", group}, {"points", worth}});
    }
    return task;
  }

  void use_one_task_course(const std::map<std::string, int>& points = {{"Counts", 100}}) {
    use_small_course(nlohmann::json::array({small_task("escape-count", points)}));
  }

  /// A task on the device, one on the host, and a challenge that needs the first.
  Lab use_three_task_course() {
    nlohmann::json challenge = small_task("colour", {{"Hues", 10}});
    challenge.update({{"challenge", true}, {"needs", {"escape-count"}}});
    use_small_course({small_task("escape-count", {{"Counts", 40}}),
                      small_task("timing", {{"Picture", 60}}), challenge});
    return load_labs(here / "course").front();
  }

  /// An answer that passes the tests of escape-count that students have, but not a hidden one.
  static std::string gives_up_early() {
    return replace_all(solution("escape_count.cuh"), "  return limit;",
                       "  return min(limit, 9999);");
  }

  Strings rows() const { return rows_of_grades(here / "out/grades.csv"); }

  static bool can_confine() {
    static const bool can = run_captured({{"sh", "-c",
                                           "bwrap --unshare-pid --unshare-net --ro-bind / / "
                                           "--proc /proc true"}})
                                .succeeded();
    return can;
  }

#ifdef COURSE_HAS_ARCHIVE
  static constexpr bool has_libarchive = true;
#else
  static constexpr bool has_libarchive = false;
#endif

  const Lab julia = load_labs(root, "julia").front();
};

}  // namespace course::tool
