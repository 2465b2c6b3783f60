/// @file
/// Names as the programmer wrote them.
#pragma once

#include <string>

namespace sim {

/// The plain name of a kernel or variable, without its scope, template or function arguments.
std::string plain_name(const std::string& mangled);

}  // namespace sim
