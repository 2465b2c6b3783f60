/// @file
/// The instructor's policy.txt: the deadline, the late penalty, and what holds for single students.
#pragma once

#include <vector>

#include "intake/times.hpp"
#include "labs/lab.hpp"

namespace course::tool {

struct Penalty {
  double points = 0;
  Seconds period = 0;  ///< The points are lost for each period that has begun; or once, if 0.
  double most = 0;
};

/// A line about some students, such as "extension for Team A: 2 days".
template <typename Value>
struct Ruling {
  std::string place;  ///< Such as "policy.txt:7".
  std::string who;
  std::string text;  ///< What follows the colon, with any comment.
  Value value;
};

struct Extension {
  std::optional<Seconds> until;
  Seconds by = 0;
};

struct Points {
  double points = 0;
  std::string reason;
};

struct Policy {
  std::optional<Seconds> deadline = {};
  Seconds grace = 0;
  std::optional<Seconds> cutoff = {};
  std::optional<Penalty> penalty = {};
  double written_weight = 0;  ///< From 0 to 1.
  Strings ignored = {};
  std::vector<Ruling<std::string>> owners = {};
  std::vector<Ruling<Extension>> extensions = {};
  std::vector<Ruling<Arrival>> arrivals = {};
  std::vector<Ruling<Points>> adjustments = {};
  std::vector<Ruling<Points>> marks = {};

  bool punishes_lateness() const { return penalty || cutoff; }
};

/// A file that is not there is an empty policy. Throws an Error with the line and the right form if
/// one is wrong.
Policy read_policy(const fs::path& file, const Lab& lab);

struct Lateness {
  bool is_late = false;
  double penalty = 0;
  std::string words = {};  ///< Such as "2 days 3 hours late".
  std::string doubt = {};  ///< Why the penalty is not known.
};

Lateness judge_lateness(const Policy& policy, const Lab& lab, const Arrival& arrival,
                        const std::optional<Extension>& extension);

}  // namespace course::tool
