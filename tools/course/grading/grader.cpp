#include "grading/grader.hpp"

#include <algorithm>

#include "grading/group_runner.hpp"
#include "grading/progress.hpp"
#include "grading/task_builder.hpp"
#include "system/activity.hpp"

namespace course::tool {
namespace {

struct Job {
  TaskResult* task;
  std::size_t group;
  GroupRun run;

  GroupResult& result() const { return task->groups[group]; }
};

/// One job for each group of each task that was built.
std::vector<Job> plan_jobs(std::vector<BuiltTask>& built, std::uint32_t seed) {
  std::vector<Job> jobs;
  for (BuiltTask& task : built) {
    if (task.executable.empty()) continue;
    for (const Group& group : task.result.task->groups) {
      jobs.push_back(
          {&task.result, task.result.groups.size(), {task.executable, group.name, seed, {}}});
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

void run_jobs(const Toolchain& toolchain, const GradingPlan& plan, const std::vector<Job>& jobs) {
  const Activity testing("Running the tests");
  if (plan.use_simulator) {
    std::vector<GroupRun> runs;
    runs.reserve(jobs.size());
    for (const Job& job : jobs) runs.push_back(job.run);
    const std::vector<Verdict> verdicts = run_on_simulator(toolchain, runs);
    for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i].result().simulator = verdicts[i];
    update_statuses(jobs);
  }
  if (plan.use_gpu) {
    for (const Job& job : jobs) {
      if (job.task->status == Status::passed) job.result().gpu = run_on_gpu(toolchain, job.run);
    }
    update_statuses(jobs);
  }
}

/// Difference pictures outlive the workspace. Each folder of answers has its own.
fs::path pictures_folder(const Workspace& workspace) {
  const Answers& answers = workspace.answers();
  const std::string author = answers.author == Author::student ? "student"
                             : answers.author == Author::solution
                                 ? "solution"
                                 : std::to_string(fs::hash_value(answers.folder) % 1'000'000'000);
  return workspace.toolchain().build / "artifacts" / workspace.lab().name / author;
}

void remove_empty_folders(const fs::path& folder) {
  std::error_code holds_pictures;
  for (const auto& entry : fs::directory_iterator(folder, holds_pictures)) {
    if (entry.is_directory() && !entry.is_symlink()) remove_empty_folders(entry);
  }
  fs::remove(folder, holds_pictures);
}

/// Replaces the earlier pictures of the plan's tasks, and leaves no empty folder.
void run_keeping_pictures(const Workspace& workspace, const GradingPlan& plan,
                          std::vector<Job> jobs) {
  const fs::path folder = pictures_folder(workspace);
  for (const Task* task : plan.tasks) fs::remove_all(folder / task->name);
  for (Job& job : jobs) {
    job.run.artifacts = folder / job.task->task->name;
    fs::create_directories(job.run.artifacts);
  }
  run_jobs(workspace.toolchain(), plan, jobs);
  remove_empty_folders(folder);
}

}  // namespace

LabResult grade_lab(Workspace& workspace, const GradingPlan& plan) {
  const Toolchain& toolchain = workspace.toolchain();
  const Lab& lab = workspace.lab();
  std::vector<BuiltTask> built = build_tasks(workspace, plan.tasks);
  if (lab.may_hang && !plan.use_simulator) screen_for_gpu(toolchain, built, plan.seed);
  if (plan.keeps_pictures) {
    run_keeping_pictures(workspace, plan, plan_jobs(built, plan.seed));
  } else {
    run_jobs(toolchain, plan, plan_jobs(built, plan.seed));
  }

  LabResult result{&lab, workspace.answers(), {}};
  for (BuiltTask& task : built) {
    if (task.result.status != Status::passed) append(task.result.messages, task.warnings);
    result.tasks.push_back(task.result);
  }
  if (plan.use_simulator) record_progress(workspace, result);
  return result;
}

}  // namespace course::tool
