/// @file
/// The page about the whole class, for the instructor alone.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

std::string class_page(const ClassFacts& facts, const std::vector<Standing>& standings);

}  // namespace course::tool
