#include <formats/volume_files.hpp>

#include <course/input_error.hpp>
#include <course/output_file.hpp>

#include <fmt/format.h>
#include <strings.h>
#include <unistd.h>

#include <filesystem>
#include <optional>

namespace formats {
namespace {

namespace fs = std::filesystem;

bool is_there(const std::string& path) {
  std::error_code unknown;
  return fs::exists(path, unknown);
}

/// Returns `path` less `extension`, if it ends so in any letter case.
std::optional<std::string> without(const std::string& extension, const std::string& path) {
  if (path.size() <= extension.size()) return std::nullopt;
  const std::size_t length = path.size() - extension.size();
  if (strcasecmp(path.c_str() + length, extension.c_str()) != 0) return std::nullopt;
  return path.substr(0, length);
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// Returns `name` with `extension`, in the letter case that the file has if there is one.
std::string file_of(const std::string& name, const std::string& extension) {
  if (is_there(name + extension)) return name + extension;
  const std::string stem = fs::path(name).filename();
  std::error_code unknown;
  for (const auto& entry : fs::directory_iterator(folder_of(name), unknown)) {
    const std::string file = entry.path().filename();
    if (without(extension, file) == stem) return name + file.substr(stem.size());
  }
  return name + extension;
}

}  // namespace

Source find_source(const std::string& argument) {
  const char* const nifti_extensions[] = {".nii", ".nii.gz"};
  for (const char* extension : nifti_extensions) {
    if (const auto name = without(extension, argument)) return {*name, {argument}};
  }
  if (const auto name = without(".info", argument)) {
    return {*name, {argument, file_of(*name, ".asc")}};
  }
  if (const auto name = without(".asc", argument)) {
    return {*name, {file_of(*name, ".info"), argument}};
  }

  Source pair{argument, {file_of(argument, ".info"), file_of(argument, ".asc")}};
  if (is_there(pair.files[0]) || is_there(pair.files[1])) return pair;
  for (const char* extension : nifti_extensions) {
    if (const std::string file = file_of(argument, extension); is_there(file)) {
      return {argument, {file}};
    }
  }
  throw course::InputError(fmt::format(
      "there is no such volume: neither '{0}.info' with '{0}.asc', nor '{0}.nii' or '{0}.nii.gz'",
      argument));
}

std::string choose_output(const Source& source, const std::string& wanted) {
  std::string output = wanted.empty() ? source.name + ".net" : wanted;
  if (wanted.empty() && access(folder_of(output).c_str(), W_OK) != 0) {
    output = fs::path(output).filename();
  }
  for (const std::string& file : {output, picture_of(output)}) {
    course::require_writable(file);
    for (const std::string& input : source.files) {
      std::error_code is_new;
      if (!fs::equivalent(file, input, is_new)) continue;
      throw course::InputError(fmt::format("'{}' is an input, so it cannot be the output", file));
    }
  }
  return output;
}

std::string picture_of(const std::string& output) { return output + ".png"; }

}  // namespace formats
