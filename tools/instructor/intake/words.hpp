/// @file
/// Compares names as people do: whatever their accents, letter case and punctuation.
#pragma once

#include "system/text.hpp"

namespace course::tool {

/// "José_O'Neil-007" has the words jose, o, neil and 7. Throws an Error that names the package if
/// the tool was built without utf8proc.
Strings words_of(const std::string& text);

/// The words with nothing between them, such as "joseoneil7". Two numbers keep a dot between them.
std::string key_of(const Strings& words);
std::string key_of(const std::string& text);

/// The keys of a name with each of its words in front: "Jane Doe" is also written "Doe, Jane".
Strings keys_of_name(const std::string& name);

bool is_number(const std::string& word);

/// Whether each of `some` is one of `all`.
bool are_among(const Strings& some, const Strings& all);

}  // namespace course::tool
