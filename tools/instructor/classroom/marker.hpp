/// @file
/// Grades and times task files that nobody vouches for.
#pragma once

#include "classroom/kit.hpp"
#include "classroom/scratch.hpp"
#include "intake/submission.hpp"

namespace course::tool {

class Marker {
 public:
  /// `build_for_class` must have run. Throws an Error if submissions cannot be confined.
  Marker(const Toolchain& toolchain, const Lab& lab, const ClassSettings& settings);

  std::string fingerprint() const { return kit_.fingerprint(); }
  Confinement confinement() const { return plan_.confinement; }

  /// Grades every task, or `only` one. Safe to call in parallel. Throws an Error, and so gives no
  /// verdict, if the machine could be to blame for a failure.
  LabResult grade(const Files& files, const std::string& only = {},
                  const std::shared_ptr<Ration>& ration = {}) const;

 private:
  /// Throws an Error unless a file that is known to be right compiles and links in the sandbox.
  void require_working_compiler() const;
  void shorten_messages(LabResult& result, const fs::path& home) const;

  const Toolchain& toolchain_;
  const Lab& lab_;
  ClassSettings settings_;
  Scratch scratch_;
  Kit kit_;
  SandboxPlan plan_;
};

/// Runs the lab's benchmark on a GPU, and gives each task that passed everywhere the geometric mean
/// of its rows' times. There are none if it fails, or if any task's file does not compile.
void measure_speed(Workspace& workspace, LabResult& result);

}  // namespace course::tool
