/// @file
/// Only the simulator knows all that a card's file must hold.
#pragma once

#include "system/error.hpp"
#include "system/process.hpp"

namespace course::tool {

/// Throws an Error with the simulator's reason if it ended the program for a wrong card.
inline void require_card_taken(const Outcome& outcome) {
  if (outcome.exit_code != exit_usage || outcome.errors.find(" is not a card") == std::string::npos)
    return;
  throw Error(exit_usage, replace_all(trim(outcome.errors), "simulator: error:", "--card:"));
}

}  // namespace course::tool
