#include "report/fault.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

#include "report/source_text.hpp"

namespace sim {
namespace {

/// A path under the working folder is shown relative to it, which is shorter and still clickable.
std::string shown_path(const std::string& file) {
  std::array<char, PATH_MAX> folder{};
  if (getcwd(folder.data(), folder.size()) == nullptr) return file;
  const std::string here = std::string(folder.data()) + "/";
  return here.size() > 2 && file.starts_with(here) ? file.substr(here.size()) : file;
}

std::string prefix(const SourceLine& where) {
  if (where.file.empty()) return "simulator";
  return fmt::format("{}:{}", shown_path(where.file), where.line);
}

std::string quote(const SourceLine& where) {
  const std::string text = source_text(where);
  return text.empty() ? "" : fmt::format("{:>5} | {}\n", where.line, text);
}

}  // namespace

const char* name_of(FaultKind kind) {
  switch (kind) {
    case FaultKind::shared_race: return "shared-race";
    case FaultKind::global_race: return "global-race";
    case FaultKind::barrier_divergence: return "barrier-divergence";
    case FaultKind::warp_mask: return "warp-mask";
    case FaultKind::deadlock: return "deadlock";
    case FaultKind::out_of_bounds: return "out-of-bounds";
    case FaultKind::misaligned: return "misaligned";
    case FaultKind::use_after_free: return "use-after-free";
    case FaultKind::bad_pointer: return "bad-pointer";
    case FaultKind::uninitialized: return "uninitialized";
    case FaultKind::missing_host_sync: return "missing-host-sync";
    case FaultKind::bad_launch: return "bad-launch";
    case FaultKind::bad_api_call: return "bad-api-call";
    case FaultKind::assertion: return "assert";
    case FaultKind::trap: return "trap";
    case FaultKind::timeout: return "timeout";
    case FaultKind::crash: return "crash";
    case FaultKind::unsupported: return "unsupported";
    case FaultKind::leak: return "leak";
  }
  return "";
}

bool is_library_file(std::string_view path) {
  static constexpr std::array<std::string_view, 10> marks = {
      "/usr/include/",        "/include/c++/",    "-linux/include/", "/sysroot/",
      COURSE_TOOLKIT_INCLUDE, "/include/course/", "/common/src/",    "tmpxft_",
      "/tools/simulator/",    "/include/cccl/"};
  // nvcc names some headers by the folder that its link leads to.
  // It is a plain array because faults are also told after statics have been destroyed.
  static const auto real_toolkit = [] {
    std::array<char, PATH_MAX> folder{};
    if (realpath(COURSE_TOOLKIT_INCLUDE, folder.data()) == nullptr)
      folder = {COURSE_TOOLKIT_INCLUDE};
    return folder;
  }();
  return path.starts_with(real_toolkit.data()) ||
         std::any_of(marks.begin(), marks.end(),
                     [&](auto mark) { return path.find(mark) != std::string_view::npos; });
}

bool is_same_mistake(const Fault& a, const Fault& b) {
  if (a.kind != b.kind || a.is_warning != b.is_warning) return false;
  if (a.where.file.empty()) return a.message == b.message;
  return (a.where == b.where && a.other == b.other) || (a.where == b.other && a.other == b.where);
}

std::string format_note(const Note& note) {
  return fmt::format("{}: note: {}\n", prefix(note.where), note.text);
}

std::string format_fault(const Fault& fault) {
  std::string text =
      fmt::format("{}: {}: [{}] {}\n", prefix(fault.where), fault.is_warning ? "warning" : "error",
                  name_of(fault.kind), fault.message);
  for (const Note& note : fault.notes) {
    text += format_note({note.where.file.empty() ? fault.where : note.where, note.text});
  }
  text += quote(fault.where);
  if (!fault.fix.empty()) text += fmt::format("  fix: {}\n", fault.fix);
  return text;
}

}  // namespace sim
