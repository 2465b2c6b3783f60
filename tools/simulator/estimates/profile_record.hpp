/// @file
/// A kernel's estimate, as the report file holds it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "timing/kernel_time.hpp"

namespace sim {

nlohmann::json estimate_record(const timing::KernelTime& time, const timing::Estimate& longest,
                               const timing::Card& card);

}  // namespace sim
