/// @file
/// A last look at what is about to be published.
#pragma once

#include "release/contents.hpp"

namespace course::tool {

/// Throws an Error that names the file if `contents` repeat a passage of a solution or an answer
/// key. Those of the labs in `solved` may be repeated.
void require_no_leak(const fs::path& root, const Contents& contents, const Strings& solved);

}  // namespace course::tool
