/// @file
/// The calls and launches that failed, and whether each is the program's fault.
#pragma once

#include <driver_types.h>

#include <vector>

#include "report/host_line.hpp"

namespace sim {

/// Why a call failed, which its error code does not tell.
struct Problem {
  std::string reason;  ///< Follows the call's name, or "the launch of KERNEL".
  std::string fix;
};

/// A failure that the program checks and handles is no fault, and whether it does shows only later.
class FailedCalls {
 public:
  struct Failure {
    cudaError_t error = cudaSuccess;  ///< Success for a misuse that CUDA does not notice.
    Problem problem;
    std::string kernel{};        ///< The name, if it was a launch.
    bool has_no_status = false;  ///< From `<<<...>>>`.
    bool is_misuse = false;  ///< It could never work, unlike a large allocation or a second device.
    bool is_fetched = false;
  };

  /// Records a failure of the CUDA call that is running.
  void add(Failure failure);

  /// The program has asked for the last error.
  void note_fetch();

  /// Returns the faults so far, and forgets them. A failure that the program never fetched is one
  /// if its status was dropped or it is a misuse. With `is_going_badly`, every misuse is.
  std::vector<Fault> take_faults(bool is_going_badly);

 private:
  std::vector<std::pair<HostStack, Failure>> failures_;
};

}  // namespace sim
