/// @file
/// A profile as tables, with the source text beside the figures.
#pragma once

#include "profile/profile.hpp"

namespace course::tool {

/// For each kernel a heading, a row for each line, and what is worth a look.
std::string profile_text(const std::vector<KernelProfile>& kernels);

}  // namespace course::tool
