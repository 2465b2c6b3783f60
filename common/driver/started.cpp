#include <driver/started.hpp>

#include <course/not_started.hpp>

#include <cstdlib>

namespace support {

bool is_started(const std::string& task) {
  const char* const names = std::getenv("COURSE_NOT_STARTED");
  return names == nullptr ||
         ("," + std::string(names) + ",").find("," + task + ",") == std::string::npos;
}

void reject_not_started(const std::string& task, const std::string& lab) {
  throw course::NotStarted("the task " + task +
                           " is not started, or needs one that is not; `./course check " + lab +
                           "` says more");
}

void require_started(const std::string& task, const std::string& lab) {
  if (!is_started(task)) reject_not_started(task, lab);
}

}  // namespace support
