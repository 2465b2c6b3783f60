/// @file
/// Starting, waiting for and stopping one child process.
#pragma once

#include <sys/types.h>

#include "system/process.hpp"

namespace course::tool {

class Child {
 public:
  /// With descriptors for its `output` and `errors`, the child leads a new process group and reads
  /// no input. Throws an Error if the program cannot be started.
  explicit Child(const Command& command, int output = -1, int errors = -1);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { finish(); }

  pid_t id() const { return id_; }
  bool has_ended() const;

  /// Stops the child and its group if they still run, and returns its status as waitpid(2) does.
  int finish();

 private:
  pid_t id_ = 0;
  bool leads_group_;
  int status_ = 0;
};

}  // namespace course::tool
