/// @file
/// One student's page. It can be handed back: it has no seed, hidden test or other student in it.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

std::string feedback_page(const ClassFacts& facts, const Standing& standing);

/// Where it goes, below the results' folder.
fs::path feedback_file(const Standing& standing);

}  // namespace course::tool
