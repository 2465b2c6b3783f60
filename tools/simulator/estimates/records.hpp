/// @file
/// The model's JSON: the card that it reads, and the profile that it writes.
#pragma once

#include <nlohmann/json.hpp>

#include "timing/kernel_time.hpp"

namespace sim {

/// `choice` is a path, or the name of a card in tools/simulator/cards. Ends the program with exit
/// code 2 if the file is not a card.
timing::Card read_card(const std::string& choice);

nlohmann::json estimate_record(const timing::KernelTime& time, const timing::Estimate& longest,
                               const timing::Card& card);

}  // namespace sim
