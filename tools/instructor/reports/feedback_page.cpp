#include <fmt/format.h>

#include <algorithm>

#include "grading/told.hpp"
#include "intake/encoding.hpp"
#include "reports/grades.hpp"
#include "reports/html.hpp"

namespace course::tool {
namespace {

Json overview_of(const ClassFacts& facts, const Standing& standing, const TaskResult& task) {
  const bool ran_on_gpu = !task.groups.empty() && task.groups.front().gpu;
  Json row = badge(standing.override_of(task) != nullptr ? "overridden" : name_of(task.status));
  row.update({{"task", task.task->name},
              {"title", task.task->title},
              {"is_challenge", task.task->is_challenge},
              {"on_gpu", task.failed_only_on_gpu() ? "failed"
                         : ran_on_gpu              ? "passed"
                                                   : ""},
              {"speed", speed_text(facts, task)},
              {"score", standing.needs_review(task) ? "?" : format_points(standing.score(task))},
              {"points", task.task->points()}});
  return row;
}

Json findings_of(const GroupResult& group, Told& told) {
  const Verdict& verdict = group.verdict();
  const Strings messages = told.news_among(verdict.messages);
  const Strings warnings = told.news_among(verdict.warnings);
  const bool fails_on_gpu = group.failed_only_on_gpu();
  Json row = badge(name_of(verdict.status));
  row.update({{"title", group.group->title},
              {"score", group.score()},
              {"points", group.group->points},
              {"is_echo", verdict.status != Status::passed && messages.empty()},
              {"messages", messages},
              {"has_warnings", !warnings.empty()},
              {"warnings", warnings},
              {"fails_on_gpu", fails_on_gpu},
              {"gpu_messages", fails_on_gpu ? told.news_among(group.gpu->messages) : Strings()}});
  return row;
}

bool has_findings(const Standing& standing, const TaskResult& task) {
  const auto warns = [](const GroupResult& group) { return !group.verdict().warnings.empty(); };
  return task.status != Status::passed || standing.override_of(task) != nullptr ||
         task.failed_only_on_gpu() || std::ranges::any_of(task.groups, warns);
}

Json findings_of(const Standing& standing, const TaskResult& task) {
  Told told;
  Json row{{"task", task.task->name},
           {"title", task.task->title},
           {"messages", told.news_among(task.messages)}};
  if (const Override* given = standing.override_of(task)) {
    row["override"] = {{"score", format_points(standing.score(task))}, {"reason", given->reason}};
  }
  for (const GroupResult& group : task.groups) row["groups"].push_back(findings_of(group, told));
  return row;
}

/// Such as "Question 2: 3 of 4."
Strings written_marks(const ClassFacts& facts, const Standing& standing) {
  const WrittenMarks& written = standing.decisions().written;
  Strings lines;
  for (const Question& question : facts.questions.all) {
    if (!written.marks.contains(question.number)) continue;
    lines.push_back(fmt::format("Question {}: {} of {}.", question.number,
                                format_points(written.marks.at(question.number)), question.points));
  }
  if (!written.comment.empty()) lines.push_back(written.comment);
  return lines;
}

}  // namespace

std::string feedback_text(const ClassFacts& facts, const Standing& standing,
                          const std::string& subject) {
  Strings lines{fmt::format("{}: feedback for {}", facts.lab->name, subject), "",
                fmt::format("Mark: {} / {}", format_points(standing.total()), facts.lab->points())};
  append(lines, steps_to_total(standing));
  append(lines, standing.submission().notes);
  for (const TaskResult& task : standing.result().tasks) {
    const Override* const given = standing.override_of(task);
    lines.push_back(fmt::format(
        "\n{}: {} / {}, {}", task.task->name, format_points(standing.score(task)),
        task.task->points(),
        given != nullptr ? "set by your instructor. " + given->reason : in_words(task.status)));
    if (has_findings(standing, task)) lines.push_back(indent(task_text(task), 2));
  }
  lines.emplace_back();
  append(lines, written_marks(facts, standing));
  return valid_text(join(lines, "\n")) + "\n";
}

std::string feedback_page(const ClassFacts& facts, const Standing& standing,
                          const std::string& subject) {
  Json tasks, findings;
  for (const TaskResult& task : standing.result().tasks) {
    tasks.push_back(overview_of(facts, standing, task));
    if (has_findings(standing, task)) findings.push_back(findings_of(standing, task));
  }
  const std::string& written = standing.submission().written;
  return fill_page(facts, "feedback.html",
                   {{"subject", subject.empty() ? standing.who().student : subject},
                    {"total", standing.is_final() ? format_points(standing.total()) : ""},
                    {"steps", steps_to_total(standing)},
                    {"written_marks", join(written_marks(facts, standing), " ")},
                    {"late", standing.decisions().lateness.is_late ? badge("late") : Json()},
                    {"score", format_points(standing.score())},
                    {"points", facts.lab->points()},
                    {"extra_credit", format_points(standing.extra_credit())},
                    {"is_final", standing.is_final()},
                    {"notes", standing.submission().notes},
                    {"tasks", tasks},
                    {"findings", section_of(findings)},
                    {"has_written", !written.empty()},
                    {"written", section_of(written_lines(written, facts.questions.given))},
                    {"short_name", facts.lab->short_name()}});
}

}  // namespace course::tool
