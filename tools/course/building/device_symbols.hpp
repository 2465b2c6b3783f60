/// @file
/// The names in an object file's device code, which nm does not see.
#pragma once

#include <string>
#include <string_view>

namespace course::tool {

/// Returns, demangled and one a line, the kernels, device functions and variables in `object`,
/// which is the contents of a file that nvcc compiled. Inlined functions are among them.
std::string device_symbols(std::string_view object);

}  // namespace course::tool
