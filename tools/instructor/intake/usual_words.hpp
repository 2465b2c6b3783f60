/// @file
/// Tells the words in a name that could say whose work it is from those that anybody would use.
#pragma once

#include "labs/lab.hpp"

namespace course::tool {

/// Of "lab_1_20261234_alice_final.zip", these are 20261234 and alice.
Strings telling_words(const Lab& lab, const Strings& words);
Strings telling_words(const Lab& lab, const std::string& name);

/// Whether a folder of this name, such as "Section A" or "late", sounds like several students'.
bool sounds_like_a_class(const std::string& name);

/// The key of a name without what marks another version of it: "alice (1)" and "alice_v2" have that
/// of "alice".
std::string key_without_version(const std::string& name);

}  // namespace course::tool
