// Tests the autograder: edits a copy of a lab's solutions as a case file says, has the course tool
// grade it, and compares the verdict with the one that the case expects.
//
// Usage: check_answer COURSE_TOOL SOLUTIONS_FOLDER CASE.json

#include "common/scratch_folder.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

namespace {

namespace fs = std::filesystem;
using course::test::ScratchFolder;
using nlohmann::json;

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

void apply_edit(const json& edit, const ScratchFolder& answer) {
  const std::string file = edit.at("file");
  std::string text = answer.read(edit.value("from", file));
  const std::string old_code = edit.at("replace");
  const std::size_t place = text.find(old_code);
  require(place != std::string::npos && place == text.rfind(old_code),
          fmt::format("the case is out of date: '{}' must occur once in {}", old_code, file));
  std::ofstream(answer / file) << text.replace(place, old_code.size(), code_of(edit.at("with")));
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

json find_task(const json& report, const std::string& name) {
  for (const json& task : report.at("labs").at(0).at("tasks")) {
    if (task.at("name") == name) return task;
  }
  throw std::runtime_error("the report has no task called " + name);
}

void compare(const json& verdict, const json& expected) {
  for (const auto& field : expected.items()) {
    const json& got = verdict.at(field.key());
    require(got == field.value(),
            fmt::format("{} is {}, expected {}", field.key(), got.dump(), field.value().dump()));
  }
}

void find_reasons(const json& verdict, const json& reasons) {
  const std::string messages = code_of(verdict.at("messages"));
  require(!reasons.empty(), "a wrong answer must name the reason why it loses points");
  for (const json& reason : reasons) {
    require(messages.find(reason.get<std::string>()) != std::string::npos,
            fmt::format("no message says {}", reason.dump()));
  }
}

void check_case(const std::string& tool, const fs::path& solutions, const fs::path& case_file) {
  const json test = json::parse(std::ifstream(case_file));
  fmt::print(stderr, "{}\n", test.at("about").get<std::string>());

  const ScratchFolder answer;
  fs::copy(test.contains("folder") ? case_file.parent_path() / test["folder"].get<std::string>()
                                   : solutions,
           answer.path());
  for (const json& edit : test.value("edits", json::array())) apply_edit(edit, answer);

  const ScratchFolder output;
  std::vector<std::string> command{tool, "check", solutions.filename()};
  if (test.contains("task")) command.push_back(test["task"]);
  command.insert(command.end(),
                 {"--from", answer.path(), "--on", "sim", "--json", output / "report.json"});
  const int exit_code = run(command);
  require(exit_code <= 1,
          fmt::format("the tool could not grade it, and exited with {}", exit_code));

  const json report = json::parse(output.read("report.json"));
  const json verdict = test.contains("task") ? find_task(report, test["task"]) : report;
  compare(verdict, test.at("expect"));
  if (test.contains("task") && verdict.at("status") != "passed") {
    find_reasons(verdict, test.at("says"));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    require(argc == 4, "usage: check_answer COURSE_TOOL SOLUTIONS_FOLDER CASE.json");
    check_case(argv[1], argv[2], argv[3]);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "check_answer: error: {}\n", error.what());
    return 1;
  }
}
