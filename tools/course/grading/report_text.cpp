// The report of `check`, for a person.

#include <fmt/format.h>

#include <algorithm>

#include "grading/report.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

std::string label(Status status) {
  const bool is_wrong =
      status == Status::failed || status == Status::timeout || status == Status::compile_error;
  return styled(fmt::format("{:<13}", in_words(status)), status == Status::passed ? Style::green
                                                         : is_wrong               ? Style::red
                                                                                  : Style::yellow);
}

std::string places_of(const Report& report) {
  if (report.gpu.empty()) return "the simulator";
  return report.used_simulator ? "the simulator, then on " + report.gpu : report.gpu;
}

/// Faults start in the first column, where editors look for `file:line:`. One mistake often fails
/// every group in the same way, so a message is printed once a task.
void print_faults(const Strings& messages, Strings& printed) {
  bool is_first = true;
  for (const std::string& message : messages) {
    if (contains(printed, message)) continue;
    printed.push_back(message);
    print_progress((is_first ? "\n" : "") + shorten_paths(message) + "\n\n");
    is_first = false;
  }
}

void print_group(const GroupResult& result, Strings& printed) {
  const Verdict& verdict = result.verdict();
  print_result(fmt::format("    {} {:>3}/{:<3} {}", label(verdict.status), result.score(),
                           result.group->points, result.group->title));
  for (const std::string& note : verdict.notes) print_result(indent(shorten_paths(note), 28));
  const auto is_printed = [&](const std::string& message) { return contains(printed, message); };
  if (verdict.status != Status::passed && std::ranges::all_of(verdict.messages, is_printed)) {
    print_result(indent("for the same reason", 28));
  } else if (verdict.status == Status::passed && !verdict.warnings.empty()) {
    print_result(indent("the checker has a warning, which costs no points", 28));
  }
  print_faults(verdict.messages, printed);
  print_faults(verdict.warnings, printed);
  if (!result.failed_only_on_gpu()) return;
  print_result(
      fmt::format("    {} on the GPU, which changes no points", label(result.gpu->status)));
  print_faults(result.gpu->messages, printed);
}

void print_task(const TaskResult& result) {
  const Task& task = *result.task;
  std::string remarks = task.is_challenge ? " (extra credit)" : "";
  if (!result.groups.empty() && result.groups.front().simulator && result.groups.front().gpu) {
    remarks += result.failed_only_on_gpu() ? " [GPU: failed]" : " [GPU: passed]";
  }
  print_result(fmt::format("  {}   {:>3}/{:<3} {}: {}{}", label(result.status), result.score(),
                           task.points(), styled(task.name, Style::bold), task.title, remarks));
  Strings printed;
  if (result.status == Status::not_started || result.status == Status::blocked) {
    for (const std::string& reason : result.messages) {
      print_result(indent(shorten_paths(reason), 28));
    }
  } else {
    print_faults(result.messages, printed);
  }
  for (const GroupResult& group : result.groups) print_group(group, printed);
}

void print_help(const LabResult& lab, const TaskResult& result) {
  const bool is_wrong = result.status == Status::failed || result.status == Status::timeout;
  if (!is_wrong || lab.answers.author != Author::student) return;
  const Task& task = *result.task;
  const std::string hint = ", and ./course hint " + lab.lab->short_name() + " " + task.name;
  print_result("    Help: " + handout_section(lab.answers.folder, *lab.lab, task) +
               (task.hints.empty() ? "" : hint));
}

void print_next_step(const LabResult& lab, const TaskResult& result) {
  const Task& task = *result.task;
  const std::string check = "./course check " + lab.lab->short_name();
  if (result.status == Status::blocked) {
    print_result(fmt::format("\nNext: finish what {} needs ({}), then run {}", task.name,
                             join(task.needs, ", "), check));
    return;
  }
  const bool is_new = result.status == Status::not_started;
  print_result(fmt::format("\n{} {}: {}", is_new ? "Begin with" : "Keep going with",
                           styled(task.name, Style::bold), task.title));
  print_result("  Read   " + handout_section(lab.answers.folder, *lab.lab, task));
  print_result("  Edit   " + shorten_paths(result.place) +
               (is_new ? ", and replace each course::not_started() with your code" : ""));
  print_result("  Check  " + check + " " + task.name);
  if (task.hints.empty()) return;
  print_result("  Stuck? ./course hint " + lab.lab->short_name() + " " + task.name);
}

}  // namespace

void print_lab(const Report& report, const LabResult& lab) {
  print_result(styled(lab.lab->name + ": " + lab.lab->title, Style::bold));
  print_result(fmt::format("Checked {}, on {} (CUDA {}, seed {}).\n\n", lab.answers.description(),
                           places_of(report), report.toolkit, report.seed));
  for (const TaskResult& task : lab.tasks) {
    print_task(task);
    print_help(lab, task);
  }
  print_result("\n" + styled("Score: " + lab.score().text(), Style::bold) +
               (report.used_simulator ? "" : " (--on gpu awards no points; the simulator does)"));
}

void print_conclusion(const Report& report) {
  if (report.labs.size() > 1) {
    print_result("\n" + styled("Total: " + report.score().text(), Style::bold));
  }
  for (const bool challenge : {false, true}) {  // Extra credit can wait until the rest is done.
    for (const LabResult& lab : report.labs) {
      if (lab.answers.author != Author::student) continue;
      for (const TaskResult& result : lab.tasks) {
        const bool is_done = result.status == Status::passed && !result.failed_only_on_gpu();
        if (!is_done && result.task->is_challenge == challenge) return print_next_step(lab, result);
      }
    }
  }
}

}  // namespace course::tool
