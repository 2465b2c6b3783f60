/// @file
/// The instructor's choices that decide how a submission is graded.
#pragma once

#include <cstdint>
#include <string>

#include "system/text.hpp"

namespace course::tool {

struct ClassSettings {
  std::string lab;
  std::uint32_t seed = 1;
  std::string hidden = {};  ///< The folder of hidden tests, if there is one.
  bool is_confined = true;
  std::string gpu = {};  ///< The card's name; empty for none.
  Strings secrets = {};  ///< What no submission may read, besides the course's own secrets.
};

}  // namespace course::tool
