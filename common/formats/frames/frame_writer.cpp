#include <formats/frames/frame_writer.hpp>

#include <course/input_error.hpp>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace formats {

std::string target_of(const std::string& path) {
  namespace fs = std::filesystem;
  fs::path target = path;
  while (target.has_relative_path() &&
         (!target.has_filename() || (target.filename() == "." && target.has_parent_path()))) {
    target = target.parent_path();
  }
  std::error_code error;
  if (fs::symlink_status(target, error).type() == fs::file_type::none) {
    cannot_write(path, error.message());
  }
  if (!fs::is_symlink(target)) return target;
  target = fs::canonical(target, error);
  if (error) cannot_write(path, "it is a broken link");
  return target;
}

std::string create_partial(const std::string& stem, const std::string& extension,
                           const std::function<int(const char*)>& create) {
  for (int attempt = 1;; ++attempt) {  // What an earlier run left is somebody's frames too.
    std::string path = stem + ".partial";
    if (attempt > 1) path += "-" + std::to_string(attempt);
    path += extension;
    if (create(path.c_str()) >= 0) return path;
    if (errno != EEXIST) cannot_write(path, std::strerror(errno));
  }
}

void cannot_write(const std::string& path, const std::string& cause) {
  throw course::InputError("cannot write '" + path + "': " + cause);
}

}  // namespace formats
