#include "release/leaks.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "labs/given_files.hpp"
#include "labs/manifest.hpp"
#include "labs/starter.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

/// Shorter runs are what all CUDA code has, such as finding an index and checking it.
constexpr std::size_t passage_letters = 200;

/// Drops spacing, and the marks that a page or a comment puts around quoted code.
Strings bare_lines(const std::string& text) {
  Strings lines;
  for (std::string line : split_lines(text)) {
    std::erase_if(line, [](char letter) { return std::strchr(" \t\r/`{}", letter) != nullptr; });
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

/// The shortest passage that begins at each line.
Strings passages_of(const Strings& lines) {
  Strings passages;
  for (std::size_t first = 0; first < lines.size(); ++first) {
    std::string passage;
    for (std::size_t i = first; i < lines.size() && passage.size() < passage_letters; ++i) {
      passage += lines[i];
    }
    if (passage.size() >= passage_letters) passages.push_back(passage);
  }
  return passages;
}

using Secrets = std::unordered_map<std::string, std::string>;

/// Adds the passages of `file` that the students' version of it, `given`, lacks.
void add_secrets(const fs::path& root, const fs::path& file, const std::string& given,
                 Secrets& secrets) {
  const Strings known = passages_of(bare_lines(given));
  for (const std::string& passage : passages_of(bare_lines(read_file_or_nothing(root / file)))) {
    if (!contains(known, passage)) secrets[passage] = file;
  }
}

}  // namespace

void require_no_leak(const fs::path& root, const Contents& contents, const Strings& solved) {
  Secrets secrets;
  for (const Lab& lab : load_labs(root)) {
    const fs::path folder = fs::path("solutions") / lab.name;
    if (contains(solved, lab.name) || !fs::exists(root / folder)) continue;
    for (const fs::path file : files_below(root, folder)) {
      const bool is_task = std::ranges::any_of(
          lab.tasks, [&](const Task& task) { return task.file == file.filename(); });
      add_secrets(root, file, is_task ? make_starter(read_file(root / file), file) : "", secrets);
    }
  }
  for (const auto& [path, file] : contents) {
    if (path.starts_with("solutions/")) continue;
    for (const std::string& passage : passages_of(bare_lines(file.bytes))) {
      const auto secret = secrets.find(passage);
      if (secret == secrets.end()) continue;
      throw Error(exit_usage, path + " repeats a passage of " + secret->second +
                                  ", so nothing was written. It begins: " + passage.substr(0, 60));
    }
  }
}

}  // namespace course::tool
