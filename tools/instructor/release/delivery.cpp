#include "release/delivery.hpp"

#include "labs/lab.hpp"
#include "system/digest.hpp"
#include "system/json.hpp"

namespace course::tool {
namespace {

/// A record comes from the folder, so it may not name anything outside.
bool is_inside(const fs::path& path) {
  return path.is_relative() && !path.lexically_normal().string().starts_with("..");
}

void write_record(const fs::path& folder, const ReleaseRecord& record) {
  write_file_if_changed(folder / release_record_name, json_text({{"format", 1},
                                                                 {"labs", record.labs},
                                                                 {"solutions", record.solved},
                                                                 {"files", record.digests}}));
}

/// Also removes the folders that this leaves empty.
void remove_dropped(const fs::path& folder, fs::path path) {
  std::error_code is_not_empty;
  while (!path.empty() && fs::remove(folder / path, is_not_empty)) path = path.parent_path();
}

}  // namespace

bool is_students_file(const fs::path& path) {
  const bool is_beside_handout = path.parent_path().parent_path() == "labs";
  return is_beside_handout &&
         (path.extension().string().starts_with(".cu") || path.filename() == written_answers);
}

Delivery deliver(const Contents& contents, const fs::path& folder, ReleaseRecord record) {
  // Without a record, a first release that was cut short would pass for somebody's own folder.
  if (!fs::exists(folder / release_record_name)) write_record(folder, record);
  Delivery delivery;
  for (const auto& [path, file] : contents) {
    const std::string wanted = digest_of(file.bytes);
    const std::string present =
        fs::exists(folder / path) ? digest_of(read_file(folder / path)) : "";
    const bool is_students = is_students_file(path);
    std::string& released = record.digests[path];
    if (present.empty() || (present == released && present != wanted && !is_students)) {
      write_packed(folder / path, file);
      ++delivery.written;
    } else if (present != wanted) {
      if (released != wanted) {
        (is_students ? delivery.kept_starters : delivery.kept_edits).push_back(path);
      }
      continue;
    }
    released = wanted;
  }
  std::erase_if(record.digests, [&](const auto& entry) {
    const auto& [path, released] = entry;
    if (contents.contains(path)) return false;
    if (!is_inside(path) || is_students_file(path) || !fs::is_regular_file(folder / path))
      return true;
    if (digest_of(read_file(folder / path)) == released) {
      remove_dropped(folder, path);
      ++delivery.removed;
    } else {
      delivery.kept_dropped.push_back(path);
    }
    return true;
  });
  write_record(folder, record);
  return delivery;
}

}  // namespace course::tool
