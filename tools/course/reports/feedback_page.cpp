#include "reports/feedback_page.hpp"

#include <fmt/format.h>

#include "reports/html.hpp"
#include "reports/sheet.hpp"

namespace course::tool {
namespace {

std::string gpu_remark(const ClassFacts& facts, const TaskResult& task) {
  if (task.failed_only_on_gpu()) return "failed";
  if (task.groups.empty() || !task.groups.front().gpu) return "";
  const double speed = facts.speed_of(task);
  return speed > 0 ? fmt::format("passed, at {:.2f} times the solution's speed", speed) : "passed";
}

std::string overview(const ClassFacts& facts, const Standing& standing) {
  const bool has_gpu = !facts.gpu.empty();
  std::string html =
      fmt::format("<div class='wide'><table>\n<tr><th>Task<th>Result{}<th class='number'>Points\n",
                  has_gpu ? "<th>On the GPU, for no points" : "");
  for (const TaskResult& task : standing.result().tasks) {
    html += fmt::format(
        "<tr><td><b>{}</b>: {}{}<td>{}{}<td class='number'>{} / {}\n", task.task->name,
        escaped(task.task->title), task.task->is_challenge ? " (extra credit)" : "",
        badge(standing.override_of(task) != nullptr ? "overridden" : name_of(task.status)),
        has_gpu ? "<td>" + gpu_remark(facts, task) : "",
        standing.needs_review(task) ? "?" : format_points(standing.score(task)),
        task.task->points());
  }
  return html + "</table></div>\n";
}

/// One mistake often fails every group in the same way, so a message is shown once a task.
std::string unseen_blocks(const Strings& messages, Strings& seen) {
  Strings unseen;
  for (const std::string& message : messages) {
    if (!contains(seen, message)) unseen.push_back(message);
  }
  append(seen, unseen);
  return message_blocks(unseen);
}

std::string group_details(const GroupResult& group, Strings& seen) {
  const Verdict& verdict = group.verdict();
  const std::string faults = unseen_blocks(verdict.messages, seen);
  const bool is_echo = verdict.status != Status::passed && faults.empty();
  std::string html =
      fmt::format("<p>{} {} <span class='faint'>({} / {}{})</span></p>\n{}",
                  badge(name_of(verdict.status)), escaped(group.group->title), group.score(),
                  group.group->points, is_echo ? ", for the same reason" : "", faults);
  if (const std::string warnings = unseen_blocks(verdict.warnings, seen); !warnings.empty()) {
    html += "<p class='faint small'>A warning, which costs no points:</p>\n" + warnings;
  }
  if (group.failed_only_on_gpu()) {
    html += "<p class='faint small'>On the GPU, which changes no points:</p>\n" +
            unseen_blocks(group.gpu->messages, seen);
  }
  return html;
}

/// Nothing for a task about which there is nothing to say.
std::string task_details(const Standing& standing, const TaskResult& task) {
  const Override* const given = standing.override_of(task);
  const auto warns = [](const GroupResult& group) { return !group.verdict().warnings.empty(); };
  if (task.status == Status::passed && given == nullptr && !task.failed_only_on_gpu() &&
      std::ranges::none_of(task.groups, warns)) {
    return "";
  }
  std::string html = fmt::format("<h3>{}: {}</h3>\n", task.task->name, escaped(task.task->title));
  if (given != nullptr) {
    html += fmt::format("<p class='notice'>Your instructor set this score to {}. {}</p>\n",
                        format_points(given->score), escaped(given->reason));
  }
  Strings seen;
  html += unseen_blocks(task.messages, seen);
  for (const GroupResult& group : task.groups) html += group_details(group, seen);
  return html;
}

/// The questions are faint, so that the student's own lines stand out.
std::string written_part(const std::string& written, const std::string& questions) {
  if (written.empty()) return "<p class='faint'>None were handed in.</p>\n";
  if (trim(written) == trim(questions)) return "<p class='faint'>None are filled in.</p>\n";
  const Strings given = split_lines(questions);
  std::string html = "<pre>";
  for (const std::string& line : split_lines(written)) {
    html += contains(given, line) ? "<span class='faint'>" + escaped(line) + "</span>\n"
                                  : "<b>" + escaped(line) + "</b>\n";
  }
  return html + "</pre>\n";
}

}  // namespace

std::string feedback_page(const ClassFacts& facts, const Standing& standing) {
  const Lab& lab = *facts.lab;
  const std::string& student = standing.who().student;
  std::string body = fmt::format(
      "<h1>{}: {}</h1>\n<p>Feedback for <b><bdi>{}</bdi></b> {}</p>\n"
      "<div class='figures'><div><b>{} / {}</b>{}</div><div><b>{}</b>extra credit</div></div>\n",
      escaped(lab.name), escaped(lab.title), escaped(student),
      standing.who().is_late ? badge("late") : "", format_points(standing.score()), lab.points(),
      standing.is_final() ? "score" : "score so far", format_points(standing.extra_credit()));
  if (!standing.is_final()) {
    body += "<p class='notice'>The autograder could not decide a task. Your instructor will.</p>\n";
  }
  for (const std::string& note : standing.submission().notes) {
    body += "<p class='notice'>" + escaped(note) + "</p>\n";
  }
  body += overview(facts, standing);

  std::string details;
  for (const TaskResult& task : standing.result().tasks) details += task_details(standing, task);
  if (!details.empty()) body += "<h2>What the checker found</h2>\n" + details;
  body +=
      "<h2>Written answers</h2>\n" + written_part(standing.submission().written, facts.questions);
  body += fmt::format(
      "<p class='faint small'>Graded on the simulator{}, with CUDA {}. The score is for the code "
      "alone. To check it yourself: ./course check {}</p>\n",
      facts.gpu.empty() ? "" : ", then run on " + escaped(facts.gpu), escaped(facts.toolkit),
      escaped(lab.short_name()));
  return html_page(student + ": " + lab.name, body);
}

fs::path feedback_file(const Standing& standing) {
  return fs::path("feedback") / (standing.file_stem() + ".html");
}

}  // namespace course::tool
