/// @file
/// The temporary folder of one run of `grade`.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "system/file_lock.hpp"
#include "system/files.hpp"

namespace course::tool {

/// Others may pass through it, but not list it. Making one removes those that killed runs left.
class Scratch {
 public:
  Scratch() { fs::permissions(path(), fs::perms::others_exec, fs::perm_options::add); }

  const fs::path& path() const { return folder_.path(); }

 private:
  static constexpr const char* lock_name = "grading.lock";

  static bool is_abandoned(const fs::path& folder) {
    // The kit is made after the lock is taken.
    struct stat status {};
    if (!folder.filename().string().starts_with("course-") || lstat(folder.c_str(), &status) != 0 ||
        !S_ISDIR(status.st_mode) || status.st_uid != geteuid() || !fs::exists(folder / "kit")) {
      return false;
    }
    const Descriptor lock(open((folder / lock_name).c_str(), O_WRONLY | O_CLOEXEC));
    return lock.is_open() && flock(lock.get(), LOCK_EX | LOCK_NB) == 0;
  }

  static fs::path tidied_temporary_folder() {
    fs::path parent = fs::canonical(fs::temp_directory_path());
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(parent, ignored)) {
      if (is_abandoned(entry)) fs::remove_all(entry, ignored);
    }
    require_room(parent, 512 << 20);
    return parent;
  }

  TemporaryFolder folder_{tidied_temporary_folder()};
  FileLock in_use_{path() / lock_name};
};

}  // namespace course::tool
