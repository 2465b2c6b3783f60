#include "reports/grades.hpp"

#include <cmath>

#include "grading/report.hpp"
#include "intake/sheet.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

/// A spreadsheet would run a cell that begins like a formula.
std::string inert(const std::string& text) {
  return trim(text).find_first_of("=+-@") == 0 ? "'" + text : text;
}

Json points_json(double points) {
  return points == std::floor(points) ? Json(static_cast<int>(points)) : Json(points);
}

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

}  // namespace

std::string grades_csv(const Lab& lab, const std::vector<Standing>& standings) {
  Strings headings{"student", "score", "max_score", "extra_credit", "status", "late"};
  for (const Task& task : lab.tasks) headings.push_back(task.name);
  std::string text = join(headings, ",") + "\n";
  for (const Standing& standing : standings) {
    const bool is_graded = standing.is_graded();
    Strings cells{csv_cell(inert(standing.who().student)),
                  is_graded ? format_points(standing.score()) : "",
                  std::to_string(lab.points()),
                  is_graded ? format_points(standing.extra_credit()) : "",
                  standing.status(),
                  standing.who().is_late ? "yes" : "no"};
    for (std::size_t i = 0; is_graded && i < lab.tasks.size(); ++i) {
      const TaskResult& task = standing.result().tasks[i];
      cells.push_back(standing.needs_review(task) ? "" : format_points(standing.score(task)));
    }
    cells.resize(headings.size());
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
  document["late"] = standing.who().is_late;
  document["notes"] = standing.submission().notes;
  return json_text(document);
}

}  // namespace course::tool
