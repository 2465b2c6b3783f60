/// @file
/// Reads a card's file; docs/students/estimates.md gives the format.
#pragma once

#include "timing/card.hpp"

namespace sim {

/// `choice` is a path, or the name of a card in tools/simulator/cards. Ends the program with exit
/// code 2 if the file is not a card.
timing::Card read_card(const std::string& choice);

}  // namespace sim
