#include <fmt/format.h>

#include <algorithm>

#include "site/markdown.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace course::tool {
namespace {

bool is_part_marker(const std::string& line) {
  const std::string marker = trim(line);
  return marker.starts_with("// [") && marker.ends_with(']') && marker.rfind(' ') == 2;
}

/// Drops the markers, the blank lines at either end, and the indentation that all lines share.
std::string as_shown(Strings lines) {
  std::erase_if(lines, is_part_marker);
  std::size_t shared = std::string::npos;
  for (const std::string& line : lines) shared = std::min(shared, line.find_first_not_of(' '));
  std::string text;
  for (const std::string& line : lines) {
    if (!text.empty() || !line.empty()) text += line.substr(std::min(shared, line.size())) + "\n";
  }
  while (text.ends_with("\n\n")) text.pop_back();
  return text;
}

/// `source` is FILE or FILE#PART, and `place` is where it was asked for.
std::string cut(const fs::path& folder, const std::string& source, const std::string& place) {
  const std::size_t mark = source.find('#');
  const fs::path file = folder / source.substr(0, mark);
  if (!fs::is_regular_file(file) || file.parent_path() != folder) {
    throw Error(exit_usage, place + ": there is no " + source.substr(0, mark) + " beside the deck");
  }
  const Strings lines = split_lines(normalise(read_file(file)));
  if (mark == std::string::npos) return as_shown(lines);

  const std::string marker = "// [" + source.substr(mark + 1) + "]";
  const auto is_marker = [&](const std::string& line) { return trim(line) == marker; };
  if (std::ranges::count_if(lines, is_marker) != 2) {
    throw Error(exit_usage, fmt::format("{}: {} needs the line {} twice, around the part", place,
                                        file.filename().string(), marker));
  }
  const auto first = std::ranges::find_if(lines, is_marker);
  return as_shown({first, std::find_if(first + 1, lines.end(), is_marker)});
}

}  // namespace

std::string with_code_cut_in(const fs::path& deck) {
  std::string text;
  for (Passage passage : split_at_fences(read_file(deck))) {
    const std::string place = fmt::format("{}:{}", deck.string(), passage.line);
    const std::string language = passage.label.substr(0, passage.label.find_first_of(" \t"));
    const std::string source = trim(passage.label.substr(language.size()));
    const bool is_code = contains({"c", "c++", "cpp", "cu", "cuda"}, lower_case(language));
    if (is_code && source.empty()) {
      throw Error(exit_usage, place + ": code on a slide is cut from a file that is compiled. " +
                                  "Leave the fence empty, and open it with ```cpp FILE#PART");
    }
    if (!source.empty()) passage.text = cut(deck.parent_path(), source, place);
    text += passage.markdown();
  }
  return text;
}

}  // namespace course::tool
