/// @file
/// The estimates of a profile as JSON, for scripts.
#pragma once

#include "profile/profile.hpp"

namespace course::tool {

/// The card's name, and each kernel's launches, time and bound. docs/students/commands.md has the
/// format.
std::string profile_json(const std::vector<KernelProfile>& kernels, const ModelledCard& card);

}  // namespace course::tool
