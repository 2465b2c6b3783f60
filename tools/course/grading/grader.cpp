#include "grading/grader.hpp"

#include <algorithm>

#include "grading/group_runner.hpp"
#include "grading/progress.hpp"
#include "grading/screening.hpp"
#include "grading/task_builder.hpp"
#include "system/parallel.hpp"

namespace course::tool {
namespace {

/// Difference pictures outlive the workspace. Each folder of answers has its own.
fs::path artifacts_folder(const Toolchain& toolchain, const Lab& lab, const Answers& answers) {
  const std::string author = answers.author == Author::student ? "student"
                             : answers.author == Author::solution
                                 ? "solution"
                                 : std::to_string(fs::hash_value(answers.folder) % 1'000'000'000);
  return toolchain.build / "artifacts" / lab.name / author;
}

struct Job {
  TaskResult* task;
  std::size_t group;
  GroupRun run;

  GroupResult& result() const { return task->groups[group]; }
};

/// One job for each group of each task that was built.
std::vector<Job> plan_jobs(std::vector<BuiltTask>& built, const fs::path& artifacts,
                           std::uint32_t seed) {
  std::vector<Job> jobs;
  for (BuiltTask& task : built) {
    const fs::path folder = artifacts.empty() ? "" : artifacts / task.result.task->name;
    if (!folder.empty()) fs::remove_all(folder);
    if (task.executable.empty()) continue;
    if (!folder.empty()) fs::create_directories(folder);
    for (const Group& group : task.result.task->groups) {
      jobs.push_back(
          {&task.result, task.result.groups.size(), {task.executable, group.name, seed, folder}});
      task.result.groups.push_back({&group});
    }
  }
  return jobs;
}

void update_statuses(const std::vector<Job>& jobs) {
  for (const Job& job : jobs) {
    job.task->status = std::max(job.task->status, job.result().verdict().status);
  }
}

void remove_if_empty(const fs::path& folder) {
  std::error_code holds_pictures;
  fs::remove(folder, holds_pictures);
}

}  // namespace

LabResult grade_lab(Workspace& workspace, const GradingPlan& plan) {
  const Toolchain& toolchain = workspace.toolchain();
  const Lab& lab = workspace.lab();
  const Answers& answers = workspace.answers();
  std::vector<BuiltTask> built = build_tasks(workspace, plan.tasks);
  if (lab.may_hang && !plan.use_simulator) screen_for_gpu(toolchain, built, plan.seed);
  const fs::path artifacts = plan.keeps_pictures ? artifacts_folder(toolchain, lab, answers) : "";
  const std::vector<Job> jobs = plan_jobs(built, artifacts, plan.seed);

  if (plan.use_simulator) {
    for_each_in_parallel(jobs.size(), [&](std::size_t i) {
      jobs[i].result().simulator = run_on_simulator(toolchain, jobs[i].run);
    });
    update_statuses(jobs);
  }
  if (plan.use_gpu) {
    for (const Job& job : jobs) {
      if (job.task->status == Status::passed) job.result().gpu = run_on_gpu(toolchain, job.run);
    }
    update_statuses(jobs);
  }

  LabResult result{&lab, answers, {}};
  for (BuiltTask& task : built) {
    if (task.result.status != Status::passed) append(task.result.messages, task.warnings);
    result.tasks.push_back(task.result);
    if (plan.keeps_pictures) remove_if_empty(artifacts / task.result.task->name);
  }
  remove_if_empty(artifacts);
  if (plan.use_simulator) record_progress(workspace, result);
  return result;
}

}  // namespace course::tool
