/// @file
/// Small operations on strings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace course::tool {

using Strings = std::vector<std::string>;

/// Splits at newlines; a final newline adds no empty line.
Strings split_lines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string trim(std::string_view text);
std::string lower_case(std::string text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Puts `spaces` before every line, and ends each with a newline.
std::string indent(std::string_view text, std::size_t spaces);

/// Keeps the first `most_lines` lines, cuts very long ones, and says how many were left out.
std::string abridge(std::string_view text, std::size_t most_lines);

/// Drops a byte-order mark and turns CRLF into LF.
std::string normalise(std::string_view text);

/// Makes any bytes plain text in HTML, in an element or in a quoted attribute.
std::string escaped_for_html(std::string_view text);

/// Such as "1,048,576".
std::string with_commas(std::uint64_t number);

/// Such as "1 student" or "4,096 blocks".
std::string number_of(std::uint64_t count, const std::string& noun);

bool contains(const Strings& strings, std::string_view wanted);
void append(Strings& strings, const Strings& more);
void add_once(Strings& strings, const std::string& one);

}  // namespace course::tool
