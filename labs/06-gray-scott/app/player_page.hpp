/// @file
/// The page that plays a folder of frames.
#pragma once

#include "gray_scott.hpp"

#include <string>

namespace gray_scott {

/// By this a later run knows that the page is not somebody's own.
inline constexpr const char* player_page_first_line =
    "<!DOCTYPE html><!-- Written by gray-scott. -->";

/// Returns HTML that needs no server, for pictures whose numbers have `digits` digits. If the run
/// stopped early, the page ends at the first picture that is missing.
std::string player_page(const Film& film, int digits);

}  // namespace gray_scott
