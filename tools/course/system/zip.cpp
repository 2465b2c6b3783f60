#include "system/zip.hpp"

#include "system/error.hpp"
#include "system/process.hpp"

namespace course::tool {

void write_packed(const fs::path& path, const PackedFile& file) {
  write_with_folders(path, file.bytes);
  if (file.is_program) fs::permissions(path, static_cast<fs::perms>(0111), fs::perm_options::add);
}

void write_zip(const std::string& cmake, const Contents& contents, const fs::path& zip) {
  const TemporaryFolder scratch;
  const fs::path packed = scratch.path() / "packed.zip";
  Strings tops;
  for (const auto& [path, file] : contents) {
    write_packed(scratch.path() / "files" / path, file);
    const std::string top = path.substr(0, path.find('/'));
    add_once(tops, top);
  }
  Strings command{cmake, "-E", "tar", "cf", packed, "--format=zip", "--"};
  append(command, tops);
  const Outcome outcome = run_captured({.arguments = command, .folder = scratch.path() / "files"});
  if (!outcome.succeeded()) throw Error(exit_missing, "cannot make a zip: " + trim(outcome.errors));
  write_file(zip, read_file(packed));
}

}  // namespace course::tool
