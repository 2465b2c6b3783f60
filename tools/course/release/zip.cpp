#include "release/zip.hpp"

#include <set>

#include "release/delivery.hpp"
#include "system/error.hpp"
#include "system/process.hpp"

namespace course::tool {

void write_zip(const std::string& cmake, const Contents& contents, const fs::path& zip) {
  const TemporaryFolder scratch;
  const fs::path packed = scratch.path() / "packed.zip";
  std::set<std::string> tops;
  for (const auto& [path, file] : contents) {
    write_released(scratch.path() / "files" / path, file);
    tops.insert(*fs::path(path).begin());
  }
  Strings command{cmake, "-E", "tar", "cf", packed, "--format=zip", "--"};
  command.insert(command.end(), tops.begin(), tops.end());
  const Outcome outcome = run_captured({.arguments = command, .folder = scratch.path() / "files"});
  if (!outcome.succeeded()) throw Error(exit_missing, "cannot make a zip: " + trim(outcome.errors));
  write_file(zip, read_file(packed));
}

}  // namespace course::tool
