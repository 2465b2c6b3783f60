#include "labs/release_record.hpp"

#include "system/digest.hpp"
#include "system/error.hpp"
#include "system/json.hpp"

namespace course::tool {

ReleaseRecord read_record(const fs::path& folder) {
  const fs::path file = folder / release_record_name;
  if (std::error_code unknown; !fs::exists(file, unknown)) return {};
  try {
    const Json object = Json::parse(read_file(file));
    if (object.at("format") != 1) {
      throw Error(exit_usage, file.string() + " is from a newer course");
    }
    return {object.at("labs"), object.at("solutions"), object.at("files")};
  } catch (const Json::exception& error) {
    throw Error(exit_usage,
                file.string() + " is damaged (" + error.what() + "). Restore it from git");
  }
}

bool is_as_released(const fs::path& folder, const std::string& path) {
  return read_record(folder).digests[path] == digest_of(read_file_or_nothing(folder / path));
}

}  // namespace course::tool
