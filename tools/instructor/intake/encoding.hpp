/// @file
/// Turns the bytes that people hand in into UTF-8.
#pragma once

#include <optional>
#include <string>

#include "system/files.hpp"

namespace course::tool {

/// A file's text with LF and no byte-order mark, also from UTF-16; nothing if it is not text.
std::optional<std::string> decode_text(const std::string& bytes);

/// Replaces each byte that is not part of a character in UTF-8.
std::string valid_text(const std::string& bytes);

/// Words for people to read. If they are not UTF-8, they are taken for Western Windows text.
std::string decode_prose(const std::string& text);

/// A file of the instructor's, with its line ends as they are. Throws an Error if it is not text.
std::string read_prose(const fs::path& file);

/// A file's name, with no control character. One that is not UTF-8 is read as an old zip's would
/// be.
std::string decode_name(const std::string& bytes);

}  // namespace course::tool
