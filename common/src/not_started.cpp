#include <course/not_started.hpp>

namespace course {

void throw_not_started() { throw NotStarted("this task is not started"); }

}  // namespace course
