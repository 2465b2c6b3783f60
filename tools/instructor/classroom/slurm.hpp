/// @file
/// Hands a class's grading to a Slurm cluster, as one job array.
#pragma once

#include <functional>

#include "classroom/store.hpp"

namespace course::tool {

/// Splits `keys` among at most `most_tasks` tasks.
std::vector<Strings> share_out(const Strings& keys, std::size_t most_tasks);

class SlurmJob {
 public:
  /// Cancels what an earlier run on this store left behind. Throws an Error if Slurm is not there.
  explicit SlurmJob(const Store& store);

  /// How many tasks to give `submissions`, so that the cluster accepts the array.
  std::size_t most_tasks(std::size_t submissions, const Strings& sbatch_options) const;

  /// Submits the shares of the stored plan, `width` at once or all if that is 0, and asks `is_done`
  /// every second. Throws an Error with the tasks' last words if the job ends before it says yes.
  void run(std::size_t width, const Strings& sbatch_options,
           const std::function<bool()>& is_done) const;

 private:
  Strings sbatch_command(std::size_t tasks, std::size_t share, std::size_t width) const;
  void cancel() const;
  std::string last_words() const;

  const Store& store_;
  std::string name_;
};

}  // namespace course::tool
