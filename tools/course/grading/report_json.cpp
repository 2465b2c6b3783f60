// The report of `check --json`; docs/students/commands.md gives the format.

#include "grading/report.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

void add_score(Json& object, const Score& score) {
  object["score"] = score.points;
  object["max_score"] = score.most_points;
  object["extra_credit"] = score.extra_credit;
}

Json group_json(const GroupResult& result) {
  Strings notes = result.verdict().notes;
  append(notes, result.verdict().warnings);
  return {{"name", result.group->name},
          {"status", name_of(result.verdict().status)},
          {"score", result.score()},
          {"max_score", result.group->points},
          {"gpu_status", result.gpu ? Json(name_of(result.gpu->status)) : Json()},
          {"messages", result.verdict().messages},
          {"notes", notes}};
}

Json task_json(const TaskResult& result) {
  Strings messages = result.messages;
  Json groups = Json::array();
  for (const GroupResult& group : result.groups) {
    groups.push_back(group_json(group));
    for (const std::string& message : group.verdict().messages) {
      add_once(messages, message);
    }
    if (!group.failed_only_on_gpu()) continue;
    for (const std::string& message : group.gpu->messages) {
      messages.push_back("On the GPU: " + message);
    }
  }
  return {{"name", result.task->name},
          {"status", name_of(result.status)},
          {"score", result.score()},
          {"max_score", result.task->points()},
          {"challenge", result.task->is_challenge},
          {"messages", messages},
          {"groups", groups}};
}

Json lab_json(const LabResult& result) {
  Json lab{{"name", result.lab->name}, {"answers", result.answers.folder.string()}};
  add_score(lab, result.score());
  for (const TaskResult& task : result.tasks) lab["tasks"].push_back(task_json(task));
  return lab;
}

}  // namespace

Json report_json(const Report& report) {
  Json document{{"format", 1},
                {"toolkit", report.toolkit},
                {"seed", report.seed},
                {"simulator", report.used_simulator},
                {"gpu", report.gpu.empty() ? Json() : Json(report.gpu)}};
  add_score(document, report.score());
  for (const LabResult& lab : report.labs) document["labs"].push_back(lab_json(lab));
  return document;
}

std::string report_json_text(const Report& report) { return json_text(report_json(report)); }

}  // namespace course::tool
