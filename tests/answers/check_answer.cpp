// Tests the autograder. For each case in a file, it edits a copy of the lab's solutions, has the
// course tool grade that, and compares the verdict with the one that the case expects.
//
// Usage: check_answer COURSE_TOOL COURSE_ROOT LAB/TASK.json [CASE]
//
// A slow case runs only if it is the CASE named, or if COURSE_SLOW_CASES is set.

#include "common/scratch_folder.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <set>

namespace {

namespace fs = std::filesystem;
using course::test::ScratchFolder;
using nlohmann::json;
using Names = std::set<std::string>;

/// What the cases of one file are about.
struct Subject {
  std::string tool;
  fs::path solutions;
  fs::path cases_folder;
  std::string task{};  ///< Empty for the whole lab, as is its file.
  std::string task_file{};
};

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

/// Code in a case is a string, or an array of lines.
std::string code_of(const json& value) {
  if (value.is_string()) return value;
  std::string code;
  for (const json& line : value) code += line.get<std::string>() + "\n";
  return code;
}

void apply_edit(const json& edit, const std::string& task_file, const ScratchFolder& answer) {
  const std::string file = edit.value("file", task_file);
  std::string text = answer.read(edit.value("from", file));
  const std::string old_code = edit.at("replace");
  const std::size_t place = text.find(old_code);
  require(place != std::string::npos && place == text.rfind(old_code),
          fmt::format("the case is out of date: '{}' must occur once in {}", old_code, file));
  std::ofstream(answer / file) << text.replace(place, old_code.size(), code_of(edit.at("with")));
}

/// Puts `variant` wherever the task's file says VARIANT.
void apply_variant(const std::string& variant, const std::string& task_file,
                   const ScratchFolder& answer) {
  const std::string mark = "VARIANT";
  std::string text = answer.read(task_file);
  require(text.find(mark) != std::string::npos, "it has variants, but its code never says " + mark);
  for (std::size_t place = text.find(mark); place != std::string::npos;
       place = text.find(mark, place + variant.size())) {
    text.replace(place, mark.size(), variant);
  }
  std::ofstream(answer / task_file) << text;
}

/// Runs `command`, with no shell, and returns its exit code.
int run(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  require(posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 &&
              waitpid(child, &status, 0) == child && WIFEXITED(status),
          command[0] + " did not run to its end");
  return WEXITSTATUS(status);
}

/// Returns the tasks' entries in the tool's report on the answer of the case `test`.
json grade(const Subject& subject, const json& test, const std::string& variant) {
  const ScratchFolder answer, output;
  fs::copy(test.contains("folder") ? subject.cases_folder / test["folder"].get<std::string>()
                                   : subject.solutions,
           answer.path());
  if (test.contains("answer")) {
    fs::copy_file(subject.cases_folder / test["answer"].get<std::string>(),
                  answer / subject.task_file, fs::copy_options::overwrite_existing);
  }
  for (const json& edit : test.value("edits", json::array())) {
    apply_edit(edit, subject.task_file, answer);
  }
  if (!variant.empty()) apply_variant(variant, subject.task_file, answer);
  std::vector<std::string> command{subject.tool, "check", subject.solutions.filename()};
  if (!subject.task.empty()) command.push_back(subject.task);
  command.insert(command.end(),
                 {"--from", answer.path(), "--on", "sim", "--json", output / "report.json"});
  const int exit_code = run(command);
  require(exit_code <= 1,
          fmt::format("the tool could not grade it, and exited with {}", exit_code));
  return json::parse(output.read("report.json")).at("labs").at(0).at("tasks");
}

/// Returns the groups that `verdict` did not pass, and checks that just those cost points.
Names failed_groups(const json& task, const json& verdict) {
  Names failed;
  int points = 0;
  for (const json& group : task.at("groups")) {
    const auto is_its_pass = [&](const json& result) {
      return result.at("name") == group.at("name") && result.at("status") == "passed";
    };
    if (std::any_of(verdict.at("groups").begin(), verdict.at("groups").end(), is_its_pass)) {
      points += group.at("points").get<int>();
    } else {
      failed.insert(group.at("name").get<std::string>());
    }
  }
  require(verdict.at("score") == points,
          fmt::format("the score is {}, but the groups that pass are worth {}",
                      verdict.at("score").dump(), points));
  return failed;
}

void compare(const json& task, const json& verdict, const json& test) {
  const Names failed = failed_groups(task, verdict), expected = test.at("fails");
  require(failed == expected,
          fmt::format("the groups of {} that fail are {}, expected {}", task.at("name").dump(),
                      json(failed).dump(), json(expected).dump()));
  const json status = test.value("status", expected.empty() ? "passed" : "failed");
  require(verdict.at("status") == status,
          fmt::format("the status is {}, expected {}", verdict.at("status").dump(), status.dump()));
  require(!test.value("skips_lesson", false) ||
              2 * verdict.at("score").get<int>() <= verdict.at("max_score").get<int>(),
          "it skips what the task teaches, and still gets more than half of the points");

  const Names reasons = test.value("says", Names());
  require(expected.empty() || !reasons.empty(),
          "a wrong answer must name in \"says\" the reason why it loses points");
  const std::string messages = code_of(verdict.at("messages"));
  for (const std::string& reason : reasons) {
    require(messages.find(reason) != std::string::npos,
            fmt::format("no message says {}", json(reason).dump()));
  }
}

const json& entry_called(const std::string& name, const json& tasks) {
  for (const json& task : tasks) {
    if (task.at("name") == name) return task;
  }
  throw std::runtime_error("the lab has no task called " + name +
                           ". Name the file TASK.json, or whole-lab.json");
}

void check_case(const Subject& subject, const json& tasks, const json& test) {
  const Names fields{"name",     "about", "slow",         "folder", "answer", "edits",
                     "variants", "fails", "skips_lesson", "status", "says"};
  for (const auto& field : test.items()) {
    require(fields.count(field.key()) == 1, fmt::format("\"{}\" is not one of a case's fields, {}",
                                                        field.key(), json(fields).dump()));
  }
  require(test.contains("fails"), "it needs \"fails\": the groups that must fail, or []");
  for (const std::string& variant : test.value("variants", std::vector<std::string>{""})) {
    fmt::print(stderr, "\n{} {}\n", test.at("about").get<std::string>(), variant);
    const json verdicts = grade(subject, test, variant);
    for (const json& task : tasks) {
      const std::string name = task.at("name");
      if (!subject.task.empty() && name != subject.task) continue;
      compare(task, entry_called(name, verdicts), test);
    }
  }
}

/// Checks every case in `file`, or the one called `only`. Returns how many went wrong.
int check_cases(const std::string& tool, const fs::path& root, const fs::path& file,
                const std::string& only) {
  const json cases = json::parse(std::ifstream(file));
  require(cases.is_array(),
          "this file must hold an array of cases. CHANGELOG.md says how to convert a single one");
  const fs::path lab = fs::absolute(file).parent_path().filename();
  const json tasks = json::parse(std::ifstream(root / "labs" / lab / "lab.json")).at("tasks");
  Subject subject{tool, root / "solutions" / lab, file.parent_path()};
  if (file.stem() != "whole-lab") {
    subject.task = file.stem();
    subject.task_file = entry_called(subject.task, tasks).at("file");
  }

  const bool wants_slow = std::getenv("COURSE_SLOW_CASES") != nullptr;
  int checked = 0, wrong = 0;
  for (const json& test : cases) {
    const std::string name = test.at("name");
    if (only.empty() ? test.value("slow", false) && !wants_slow : name != only) continue;
    ++checked;
    try {
      check_case(subject, tasks, test);
    } catch (const std::exception& error) {
      fmt::print(stderr, "{}: error: case {}: {}\n", file.string(), name, error.what());
      ++wrong;
    }
  }
  require(checked > 0, "it holds no case" + (only.empty() ? "" : " called " + only));
  return wrong;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4 && argc != 5) {
    fmt::print(stderr, "usage: check_answer COURSE_TOOL COURSE_ROOT LAB/TASK.json [CASE]\n");
    return 2;
  }
  try {
    return check_cases(argv[1], argv[2], argv[3], argc == 5 ? argv[4] : "") == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: error: {}\n", argv[3], error.what());
    return 1;
  }
}
