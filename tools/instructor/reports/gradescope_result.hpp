/// @file
/// The results.json that Gradescope reads.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

/// One of Gradescope's tests for each task. The challenge's is out of 0, as extra credit is there.
std::string gradescope_result(const Standing& standing);

}  // namespace course::tool
