/// @file
/// Runs what one submission controls, the compiler included, where it can do no harm.
#pragma once

#include <memory>
#include <optional>

#include "sandbox/spare_user.hpp"
#include "system/sandbox.hpp"

namespace course::tool {

/// More than any one command may write. With this much free, a failure is no full disk's doing.
inline constexpr std::uintmax_t spare_disk_bytes = 256 << 20;

enum class Confinement {
  none,
  bubblewrap,
  user,  ///< For root in a container that forbids bubblewrap.
};

const char* name_of(Confinement confinement);

/// What a service leaves for grading, where that is less than the usual limits allow.
struct Ration {
  double cpu_seconds;  ///< Each command uses some of it up.
  std::size_t memory_bytes;
};

/// What the sandboxes of one class have in common.
struct SandboxPlan {
  Confinement confinement = Confinement::none;
  fs::path confine = {};  ///< The program of that name.
  Strings readable = {};  ///< Besides the system's programs and libraries.
  Strings secrets = {};   ///< Folders that stay hidden even if they lie below those.
  std::shared_ptr<Ration> ration = {};
};

class SubmissionSandbox : public Sandbox {
 public:
  /// Commands may also read `home`, which holds one submission.
  SubmissionSandbox(SandboxPlan plan, fs::path home);

  /// As `run_captured`, but the command can write only in `writable`. Throws an Error if the
  /// machine is at fault: the sandbox does not start, the disk is full, or the ration is used up.
  Outcome run(const Command& wanted, Work work, const fs::path& writable) const override;

 private:
  Outcome run_confined(Command command, Work work, const fs::path& writable) const;
  Strings bubblewrap_command(Work work, const fs::path& writable) const;

  SandboxPlan plan_;
  fs::path home_;
  std::optional<SpareUser> user_;
};

/// Returns bubblewrap or else, for root, a spare user: the first that starts and cannot open any of
/// the plan's secrets. It tries them in `scratch`. Throws an Error that says why neither will do.
Confinement choose_confinement(SandboxPlan plan, const fs::path& scratch);

}  // namespace course::tool
