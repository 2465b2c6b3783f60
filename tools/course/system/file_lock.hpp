/// @file
/// Keeps two course commands from building in one folder at once.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include <cerrno>
#include <cstring>
#include <string>

#include "system/activity.hpp"
#include "system/descriptor.hpp"
#include "system/error.hpp"
#include "system/interrupt.hpp"

namespace course::tool {

/// Waits for an exclusive flock(2) on a file, which it creates, and holds it until destroyed.
class FileLock {
 public:
  explicit FileLock(const std::string& path)
      : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
    if (!file_.is_open()) {
      throw Error(exit_missing, "cannot write " + path + ": " + std::strerror(errno));
    }
    constexpr int pause_milliseconds = 50;
    const Activity waiting("Waiting for another course command");
    // A file system with no locks, as on some clusters, gives another error; work goes on unlocked.
    while (flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      note_waiting();
      poll(nullptr, 0, pause_milliseconds);
      throw_if_interrupted();
    }
  }

 private:
  Descriptor file_;
};

}  // namespace course::tool
