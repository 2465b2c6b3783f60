#include <driver/versions.hpp>

#include <driver/messages.hpp>

#include <course/not_started.hpp>

#include <cstdlib>

namespace driver {

bool is_started(const std::string& task) {
  const char* const names = std::getenv("COURSE_NOT_STARTED");
  return names == nullptr ||
         ("," + std::string(names) + ",").find("," + task + ",") == std::string::npos;
}

void reject_not_started(const std::string& task) {
  throw course::NotStarted("the task " + task + " is not started, or needs one that is not; " +
                           see_check());
}

void require_started(const std::string& task) {
  if (!is_started(task)) reject_not_started(task);
}

}  // namespace driver
