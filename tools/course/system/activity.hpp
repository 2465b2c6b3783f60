/// @file
/// Tells the user what the tool is doing whenever it has been silent for a few seconds.
#pragma once

#include <string>

namespace course::tool {

/// While it lives, a wait is called `what`, such as "Compiling". Only the main thread's count: the
/// work of many threads is one activity to the user.
class Activity {
 public:
  explicit Activity(std::string what);
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity();

 private:
  std::string outer_;
};

/// Every loop that waits calls this, from any thread. `steps` is a count such as "[3/7]", if known.
void note_waiting(const std::string& steps = "");

/// Returns the count of steps at the start of the last whole line of a build's `output`, if any.
std::string steps_in(const std::string& output);

}  // namespace course::tool
