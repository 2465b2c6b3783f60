// What a process and all its descendants use, from /proc.

#include <unistd.h>

#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

#include "system/files.hpp"
#include "system/text.hpp"
#include "system/watchdog.hpp"

namespace course::tool {
namespace {

/// Beyond this many, a process that forks without end would keep the count from ever finishing.
constexpr std::size_t most_counted = 1024;

/// The fields of /proc/PID/stat, by their numbers in proc(5). There are none if it has gone.
Strings status_fields(const std::string& process) {
  std::string line;
  std::getline(std::ifstream("/proc/" + process + "/stat"), line, '\0');
  const std::size_t name_end = line.rfind(')');
  if (name_end == std::string::npos) return {};
  std::istringstream rest(line.substr(name_end + 1));
  Strings fields(3);
  fields.insert(fields.end(), std::istream_iterator<std::string>(rest), {});
  return fields.size() > 24 ? fields : Strings{};
}

/// A process may end at any moment, and its folder with it.
Strings names_in(const fs::path& folder) {
  Strings names;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    names.push_back(entry->path().filename());
  }
  return names;
}

Strings listed_children(const std::string& process) {
  Strings children;
  const fs::path threads = "/proc/" + process + "/task";
  for (const std::string& thread : names_in(threads)) {
    std::ifstream list(threads / thread / "children");
    children.insert(children.end(), std::istream_iterator<std::string>(list), {});
  }
  return children;
}

/// The slow way, for a kernel that keeps no lists of children.
std::map<std::string, Strings> children_of_all() {
  std::map<std::string, Strings> children;
  for (const std::string& name : names_in("/proc")) {
    const Strings fields = name.front() <= '9' ? status_fields(name) : Strings{};
    if (!fields.empty()) children[fields[4]].push_back(name);
  }
  return children;
}

}  // namespace

Usage usage_of_tree(pid_t root) {
  static const bool has_lists = access("/proc/thread-self/children", F_OK) == 0;
  auto searched = has_lists ? std::map<std::string, Strings>{} : children_of_all();
  Usage usage;
  Strings processes{std::to_string(root)};
  for (std::size_t i = 0; i < processes.size() && i < most_counted; ++i) {
    const Strings fields = status_fields(processes[i]);
    if (fields.empty()) continue;
    usage.is_asleep &= fields[3] != "R" && fields[3] != "D";
    for (int field = 14; field <= 17; ++field) {
      usage.cpu_seconds += std::stod(fields[field]) / static_cast<double>(sysconf(_SC_CLK_TCK));
    }
    usage.threads += std::stoul(fields[20]);
    usage.memory_bytes += std::stoul(fields[24]) * sysconf(_SC_PAGESIZE);
    append(processes, has_lists ? listed_children(processes[i]) : searched[processes[i]]);
  }
  return usage;
}

}  // namespace course::tool
