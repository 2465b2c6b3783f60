/// @file
/// A kernel that uses task 4's buffer.
#pragma once

#include <vector>

namespace device_variables {

/// Returns buffer_entry() of each of `indices`, from a kernel that is never told where the buffer
/// is.
std::vector<int> look_up(const std::vector<int>& indices);

}  // namespace device_variables
