#include "labs/given_files.hpp"

#include <algorithm>

#include "system/error.hpp"

namespace course::tool {

Strings files_below(const fs::path& root, const fs::path& folder) {
  Strings files;
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(root / folder, no_folder)) {
    const fs::path name = entry.path().filename();
    const bool is_left_over =
        name.string().starts_with('.') || name.string().starts_with('#') ||
        name.string().ends_with('~') || fs::exists(entry.path() / "CMakeCache.txt", no_folder) ||
        contains({".bak", ".orig", ".rej", ".swp", ".o"}, name.extension().string());
    if (is_left_over || entry.is_symlink()) continue;
    if (entry.is_directory()) append(files, files_below(root, folder / name));
    if (entry.is_regular_file()) files.push_back(folder / name);
  }
  std::ranges::sort(files);
  return files;
}

bool is_in_the_source(const fs::path& root, const fs::path& path) {
  return contains({".", "cmake", "common", "docs", "labs", "slides", "solutions", "tests", "tools"},
                  path.lexically_relative(root).begin()->string());
}

void require_folder_outside(const fs::path& root, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw Error(exit_usage, folder.string() + " is a file, and a folder is needed");
  }
  if (is_in_the_source(root, folder)) {
    throw Error(exit_usage,
                folder.string() + " is part of the course itself; choose a folder outside it");
  }
}

Strings given_files(const fs::path& root, const Lab& lab) {
  const fs::path folder = fs::path("labs") / lab.name;
  Strings files = files_below(root, folder);
  std::erase_if(files, [&](const fs::path& file) {
    return file.parent_path() == folder &&
           file.filename().string().find(".cu") != std::string::npos;
  });
  return files;
}

}  // namespace course::tool
