/// @file
/// Says which lines of a profile are worth a look, and why.
#pragma once

#include "profile/profile.hpp"

namespace course::tool {

/// A finding each for memory, banks and idle lanes, where they matter; or else one that says that
/// none does. The kernel must have a line.
Strings advice_on(const KernelProfile& kernel);

}  // namespace course::tool
