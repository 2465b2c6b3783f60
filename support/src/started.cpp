#include <support/started.hpp>

#include <cstdlib>

namespace support {

bool is_started(const std::string& task) {
  const char* const names = std::getenv("COURSE_NOT_STARTED");
  return names == nullptr ||
         ("," + std::string(names) + ",").find("," + task + ",") == std::string::npos;
}

}  // namespace support
