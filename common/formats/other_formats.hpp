/// @file
/// The formats that people have their numbers in, and that are not read.
#pragma once

#include <string>
#include <string_view>

namespace formats {

/// Throws course::InputError, with the format's name and a way to convert it, if the extension of
/// `path` or the `start` of its bytes shows such a format.
void refuse_other_formats(const std::string& path, std::string_view start);

}  // namespace formats
