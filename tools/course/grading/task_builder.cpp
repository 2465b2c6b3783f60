#include "grading/task_builder.hpp"

#include <fmt/format.h>

#include "system/error.hpp"
#include "system/parallel.hpp"

namespace course::tool {
namespace {

void settle(TaskResult& result, Status status, const std::string& message) {
  result.status = status;
  result.messages.push_back(message);
}

/// Finds, without compiling, whether the task or one that it needs is not started.
TaskResult inspect(const Workspace& workspace, const Task& task) {
  const TaskFile& file = workspace.file(task);
  TaskResult result{.task = &task, .place = file.path};
  if (!file.problem.empty()) {
    settle(result, Status::not_started, file.problem);
  } else if (!file.is_started()) {
    result.place += ":" + std::to_string(file.stub_line);
    settle(result, Status::not_started, result.place + ": still calls course::not_started()");
  } else {
    for (const std::string& need : task.needs) {
      if (workspace.file(workspace.lab().task(need)).is_started()) continue;
      settle(result, Status::blocked, "It needs " + need + ", which is not started.");
    }
  }
  return result;
}

Strings sources_to_link(const Workspace& workspace, const Task& task) {
  Strings sources = workspace.sources(task);
  for (const std::string& name : task.needs) {
    const Task& need = workspace.lab().task(name);
    if (!need.is_header()) sources.push_back(workspace.sources(need).front());
  }
  return sources;
}

/// Blames the first of the task's needs that does not compile alone, or else the task.
void explain_failure(Workspace& workspace, const Product& failure, TaskResult& result) {
  if (failure.is_machine_fault) return settle(result, Status::needs_review, failure.diagnostics);
  for (const std::string& need : result.task->needs) {
    const Strings sources = workspace.sources(workspace.lab().task(need));
    workspace.compile(sources);
    for (const std::string& source : sources) {
      if (workspace.object(source).is_built) continue;
      return settle(
          result, Status::blocked,
          fmt::format("It needs {0}, which does not compile. ./course check {1} {0} shows why.",
                      need, workspace.lab().short_name()));
    }
  }
  settle(result, Status::compile_error, failure.diagnostics);
}

void check_symbols(const Workspace& workspace, TaskResult& result) {
  try {
    const std::string objection =
        objection_to_symbols(workspace, *result.task, sources_to_link(workspace, *result.task));
    if (!objection.empty()) settle(result, Status::failed, objection);
  } catch (const Error& error) {
    settle(result, Status::needs_review, error.what());
  }
}

}  // namespace

std::vector<BuiltTask> build_tasks(Workspace& workspace, const std::vector<const Task*>& tasks) {
  std::vector<BuiltTask> built;
  built.reserve(tasks.size());
  std::vector<BuiltTask*> started;
  Strings targets;
  Strings sources;
  for (const Task* task : tasks) {
    built.push_back({inspect(workspace, *task)});
    if (built.back().result.status != Status::passed) continue;
    started.push_back(&built.back());
    targets.push_back(workspace.recipe(*task).target);
    append(sources, sources_to_link(workspace, *task));
  }
  workspace.compile(sources, targets);

  std::vector<Product> executables(started.size());
  for_each_in_parallel(started.size(), [&](std::size_t i) {
    const Task& task = *started[i]->result.task;
    executables[i] = workspace.link(task.name + "_test", sources_to_link(workspace, task),
                                    workspace.recipe(task));
  });

  for (std::size_t i = 0; i < started.size(); ++i) {
    BuiltTask& task = *started[i];
    if (!executables[i].is_built) {
      explain_failure(workspace, executables[i], task.result);
      continue;
    }
    check_symbols(workspace, task.result);
    if (task.result.status == Status::passed) task.executable = executables[i].path;
    for (const std::string& source : workspace.sources(*task.result.task)) {
      const std::string& warnings = workspace.object(source).diagnostics;
      if (!warnings.empty()) task.warnings.push_back(warnings);
    }
  }
  return built;
}

Product link_with_other_cases(const Workspace& workspace, const Task& task, const fs::path& cases) {
  Recipe recipe = workspace.recipe(task);
  recipe.libraries.front() = cases;
  return workspace.link(task.name + "_other_test", sources_to_link(workspace, task), recipe);
}

}  // namespace course::tool
