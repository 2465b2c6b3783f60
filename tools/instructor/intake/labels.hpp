/// @file
/// What the names in a service's bulk download say about whose work each file is.
#pragma once

#include <vector>

#include "intake/times.hpp"
#include "system/text.hpp"

namespace course::tool {

enum class Service { none, canvas, moodle, blackboard, brightspace };

const char* name_of(Service service);

/// One way to read a name.
struct Label {
  Service service = Service::none;
  std::string name;         ///< A student's or a group's. Blackboard gives the user name.
  std::string number = {};  ///< The student's, the group's, or that of one of its members.
  std::string file = {};    ///< The student's own name for it; empty for the service's folder.
  Arrival arrival = {};
  std::string hand_back = {};  ///< The name under which the service takes feedback on it.

  /// The name in grades.csv.
  std::string student() const { return number.empty() ? name : name + "_" + number; }
};

/// What `file` is for the note that Blackboard adds to each attempt.
inline constexpr const char* blackboard_receipt = "receipt.txt";

/// Every way in which a service could have made `name`, the likeliest first. `others` are the names
/// beside it, which show where the title of Blackboard's assignment ends.
std::vector<Label> service_labels(const std::string& name, const Strings& others);

}  // namespace course::tool
