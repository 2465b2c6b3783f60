#include "grading/progress.hpp"

#include "system/digest.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

fs::path progress_file(const Toolchain& toolchain, const Lab& lab) {
  return toolchain.build / "work" / lab.name / "progress.json";
}

/// It can be made again by a check, so a damaged one counts as none.
Json stored_progress(const fs::path& file) {
  const Json document = Json::parse(read_file_or_nothing(file), nullptr, false);
  return document.is_object() ? document : Json::object();
}

template <typename Read>
std::string digest_with_needs(const Lab& lab, const Task& task, Read read) {
  Digest digest;
  digest.add(read(task));
  for (const std::string& need : task.needs) digest.add(read(lab.task(need)));
  return digest.text();
}

Strings failed_groups(const TaskResult& task) {
  Strings names;
  for (const GroupResult& result : task.groups) {
    if (result.verdict().status != Status::passed) names.push_back(result.group->name);
  }
  return names;
}

}  // namespace

std::map<std::string, LastCheck> read_progress(const Toolchain& toolchain, const Lab& lab) {
  const Json stored = stored_progress(progress_file(toolchain, lab));
  std::map<std::string, LastCheck> progress;
  for (const auto& [name, digest] : task_digests(lab, locate_answers(toolchain.root, lab, false))) {
    try {
      const Json& entry = stored.at(name);
      progress.emplace(
          name, LastCheck{status_named(entry.at("status")), entry.at("score"),
                          entry.at("digest") == digest, entry.value("failed_groups", Strings{})});
    } catch (const Json::exception&) {
      continue;  // It was never checked.
    }
  }
  return progress;
}

void record_progress(const Workspace& workspace, const LabResult& result) {
  if (workspace.answers().author != Author::student) return;
  const fs::path file = progress_file(workspace.toolchain(), workspace.lab());
  Json stored = stored_progress(file);
  const auto as_checked = [&](const Task& task) { return workspace.file(task).text; };
  for (const TaskResult& task : result.tasks) {
    stored[task.task->name] = {
        {"status", name_of(task.status)},
        {"score", task.score()},
        {"failed_groups", failed_groups(task)},
        {"digest", digest_with_needs(workspace.lab(), *task.task, as_checked)}};
  }
  write_file(file, json_text(stored));
}

std::map<std::string, std::string> task_digests(const Lab& lab, const Answers& answers) {
  const auto as_it_is = [&](const Task& task) { return read_task_file(answers, task).text; };
  std::map<std::string, std::string> digests;
  for (const Task& task : lab.tasks) digests[task.name] = digest_with_needs(lab, task, as_it_is);
  return digests;
}

}  // namespace course::tool
