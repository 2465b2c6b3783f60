/// @file
/// What `grade` keeps in DIR/.state, so that it never grades the same files twice.
#pragma once

#include <optional>

#include "classroom/kit.hpp"
#include "grading/results.hpp"
#include "intake/submission.hpp"

namespace course::tool {

/// How the class is being graded. A task of a Slurm job learns its work from this.
struct ClassPlan {
  ClassSettings settings;
  std::string fingerprint;
  std::vector<Strings> shares = {};  ///< For each task of the job, its keys.
};

/// Files are known by a key that depends on their text alone, so no student's name is in here.
class Store {
 public:
  explicit Store(const fs::path& out) : folder_(out / ".state") {}

  const fs::path& folder() const { return folder_; }

  std::optional<ClassPlan> plan() const;
  void save(const ClassPlan& plan) const;

  /// Keeps a copy of `files`, and returns their key.
  std::string add(const Files& files) const;
  Files files(const std::string& key) const;

  /// The key that `files` have, or would get.
  std::string key_for(const Files& files) const;

  /// A verdict that cannot be read counts as none, and is made again.
  std::optional<LabResult> verdict(const Lab& lab, const std::string& fingerprint,
                                   const std::string& key) const;
  void save(const LabResult& result, const std::string& fingerprint, const std::string& key) const;
  void forget(const std::string& fingerprint, const std::string& key) const;
  fs::path verdict_file(const std::string& fingerprint, const std::string& key) const;

 private:
  fs::path folder_;
};

}  // namespace course::tool
