#include "report/fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace sim {
namespace {

/// A path under the working folder is shown relative to it, which is shorter and still clickable.
std::string shown_path(const std::string& file) {
  std::error_code ignored;
  const std::string here = std::filesystem::current_path(ignored).string() + "/";
  return here.size() > 2 && file.starts_with(here) ? file.substr(here.size()) : file;
}

std::string prefix(const SourceLine& where) {
  if (where.file.empty()) return "simulator";
  return fmt::format("{}:{}", shown_path(where.file), where.line);
}

std::string quote(const SourceLine& where) {
  std::ifstream file(where.file);
  std::string text;
  for (unsigned line = 0; line < where.line; ++line) {
    if (!std::getline(file, text)) return "";
  }
  if (text.ends_with('\r')) text.pop_back();
  return text.empty() ? "" : fmt::format("{:>5} | {}\n", where.line, text);
}

}  // namespace

bool is_library_file(std::string_view path) {
  static constexpr std::array<std::string_view, 9> marks = {
      "/usr/include/",        "/include/c++/",    "-linux/include/", "/sysroot/",
      COURSE_TOOLKIT_INCLUDE, "/include/course/", "/common/src/",    "tmpxft_",
      "/tools/simulator/"};
  return std::any_of(marks.begin(), marks.end(),
                     [&](auto mark) { return path.find(mark) != std::string_view::npos; });
}

std::string format_fault(const Fault& fault) {
  std::string text =
      fmt::format("{}: error: [{}] {}\n", prefix(fault.where), fault.kind, fault.message);
  for (const Note& note : fault.notes) {
    text += fmt::format("{}: note: {}\n", prefix(note.where), note.text);
  }
  text += quote(fault.where);
  if (!fault.fix.empty()) text += fmt::format("  fix: {}\n", fault.fix);
  return text;
}

}  // namespace sim
