#include <algorithm>

#include "grading/told.hpp"
#include "intake/sheet.hpp"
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
    row["override"] = {{"score", format_points(given->score)}, {"reason", given->reason}};
  }
  for (const GroupResult& group : task.groups) row["groups"].push_back(findings_of(group, told));
  return row;
}

/// The questions are marked, so that the student's own lines can stand out.
Json written_lines(const std::string& written, const std::string& questions) {
  Json rows;
  if (trim(written) == trim(questions)) return rows;
  const Strings given = split_lines(questions);
  for (const std::string& line : split_lines(written)) {
    rows.push_back({{"line", line}, {"is_given", contains(given, line)}});
  }
  return rows;
}

}  // namespace

std::string feedback_page(const ClassFacts& facts, const Standing& standing) {
  Json tasks, findings;
  for (const TaskResult& task : standing.result().tasks) {
    tasks.push_back(overview_of(facts, standing, task));
    if (has_findings(standing, task)) findings.push_back(findings_of(standing, task));
  }
  const std::string& written = standing.submission().written;
  return fill_page(facts, "feedback.html",
                   {{"subject", standing.who().student},
                    {"late", standing.who().is_late ? badge("late") : Json()},
                    {"score", format_points(standing.score())},
                    {"points", facts.lab->points()},
                    {"extra_credit", format_points(standing.extra_credit())},
                    {"is_final", standing.is_final()},
                    {"notes", standing.submission().notes},
                    {"tasks", tasks},
                    {"findings", section_of(findings)},
                    {"has_written", !written.empty()},
                    {"written", section_of(written_lines(written, facts.questions))},
                    {"short_name", facts.lab->short_name()}});
}

}  // namespace course::tool
