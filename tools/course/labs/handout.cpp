#include "labs/handout.hpp"

#include <fmt/format.h>

namespace course::tool {

std::string handout_section(const fs::path& folder, const Lab& lab, const Task& task) {
  const fs::path handout = folder / "README.md";
  const std::string number = std::to_string(&task - lab.tasks.data() + 1);
  const Strings lines = split_lines(read_file_or_nothing(handout));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].starts_with("##")) continue;
    const std::string heading = trim(lines[i].substr(lines[i].find(' ') + 1));
    if (heading.starts_with(number + ". ") || heading.starts_with("Task " + number + ":")) {
      return fmt::format("{}:{} ({})", shorten_paths(handout), i + 1, heading);
    }
  }
  return shorten_paths(handout);
}

}  // namespace course::tool
