/// @file
/// What the class page and the feedback pages share. They need no other file, and run no script.
#pragma once

#include <string>

#include "grading/results.hpp"

namespace course::tool {

/// Makes any bytes plain text, in an element or in a quoted attribute.
std::string escaped(const std::string& text);

/// `title` is text, and `body` is HTML.
std::string html_page(const std::string& title, const std::string& body);

/// A coloured label for a status, such as "needs-review".
std::string badge(const std::string& status);

/// Each message as it would stand in a terminal.
std::string message_blocks(const Strings& messages);

}  // namespace course::tool
