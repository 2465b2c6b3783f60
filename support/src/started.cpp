#include <support/started.hpp>

#include <course/not_started.hpp>

#include <cstdlib>

namespace support {

bool is_started(const std::string& task) {
  const char* const names = std::getenv("COURSE_NOT_STARTED");
  return names == nullptr ||
         ("," + std::string(names) + ",").find("," + task + ",") == std::string::npos;
}

std::string first_not_started(const std::vector<std::string>& needs, const std::string& task) {
  for (const std::string& need : needs) {
    if (!is_started(need)) return need;
  }
  return is_started(task) ? "" : task;
}

void reject_not_started(const std::string& task, const std::string& lab) {
  throw course::NotStarted("the task " + task +
                           " is not started, or needs one that is not; `./course check " + lab +
                           "` says more");
}

}  // namespace support
