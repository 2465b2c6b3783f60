#include "reports/grades.hpp"

#include "grading/report.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

Json points_json(double points) { return Json::parse(format_points(points)); }

void add_instructors_part(Json& object, const ClassFacts& facts, const Standing& standing,
                          const TaskResult& task) {
  object["score"] = points_json(standing.score(task));
  if (const Override* given = standing.override_of(task)) {
    object["override"] = {{"autograder_score", task.score()}, {"reason", given->reason}};
  }
  if (facts.speed_of(task) > 0) object["speed"] = facts.speed_of(task);
  for (std::size_t i = 0; i < task.groups.size(); ++i) {
    const Strings& messages = task.groups[i].hidden_messages;
    if (!messages.empty()) object["groups"][i]["hidden_messages"] = messages;
  }
}

Strings cells_of_total(const Standing& standing) {
  const Decisions& decisions = standing.decisions();
  const WrittenMarks& written = decisions.written;
  double adjustment = 0;
  for (const Points& each : decisions.adjustments) adjustment += each.points;
  const bool is_marked = written.share && (written.weight > 0 || !written.marks.empty());
  return {is_marked ? format_points(100 * *written.share) : "",
          decisions.lateness.doubt.empty() ? format_points(decisions.lateness.penalty) : "",
          format_points(adjustment), standing.is_final() ? format_points(standing.total()) : ""};
}

}  // namespace

std::string grades_csv(const Lab& lab, const std::vector<Standing>& standings) {
  Strings headings{"student", "score", "max_score", "extra_credit", "status", "late"};
  for (const Task& task : lab.tasks) headings.push_back(task.name);
  const std::size_t tasks_end = headings.size();
  append(headings,
         {"written_percent", "late_penalty", "adjustment", "total", "name", "group", "section"});
  std::string text = join(headings, ",") + "\n";
  for (const Standing& standing : standings) {
    const bool is_graded = standing.is_graded();
    Strings cells{csv_cell(inert(standing.who().student)),
                  is_graded ? format_points(standing.score()) : "",
                  std::to_string(lab.points()),
                  is_graded ? format_points(standing.extra_credit()) : "",
                  standing.status(),
                  standing.decisions().lateness.is_late ? "yes" : "no"};
    for (std::size_t i = 0; is_graded && i < lab.tasks.size(); ++i) {
      const TaskResult& task = standing.result().tasks[i];
      cells.push_back(standing.needs_review(task) ? "" : format_points(standing.score(task)));
    }
    cells.resize(tasks_end);
    if (is_graded) append(cells, cells_of_total(standing));
    cells.resize(headings.size() - 3);
    const Identity& who = standing.who();
    for (const std::string& each : {who.name, who.group, who.section})
      cells.push_back(csv_cell(inert(each)));
    text += join(cells, ",") + "\n";
  }
  return text;
}

std::string result_json(const ClassFacts& facts, const Standing& standing) {
  Json document = report_json({facts.toolkit, facts.seed, true, facts.gpu, {standing.result()}});
  Json& lab = document["labs"][0];
  lab.erase("answers");
  for (std::size_t i = 0; i < standing.result().tasks.size(); ++i) {
    add_instructors_part(lab["tasks"][i], facts, standing, standing.result().tasks[i]);
  }
  for (Json* whole : {&lab, &document}) {
    (*whole)["score"] = points_json(standing.score());
    (*whole)["extra_credit"] = points_json(standing.extra_credit());
  }
  document["student"] = standing.who().student;
  document["status"] = standing.status();
  document["late"] = standing.decisions().lateness.is_late;
  document["total"] = standing.is_final() ? points_json(standing.total()) : Json();
  document["holds"] = standing.holds();
  document["notes"] = standing.submission().notes;
  return json_text(document);
}

}  // namespace course::tool
