/// @file
/// Size checks to make before allocating.
#pragma once

#include <cstddef>

namespace course {

/// Returns the bytes in `count` elements of `element_size` bytes each.
/// @throws InputError if that overflows, which would otherwise allocate too little.
std::size_t byte_count(std::size_t count, std::size_t element_size);

/// Returns how many more bytes of host memory this process can use: the least of what the system,
/// its container and its `ulimit -v` leave.
std::size_t free_host_bytes();

/// Throws InputError, naming `purpose` and both sizes, unless `bytes` of host memory are free.
/// Linux grants memory that it does not have and kills the process later, so ask first.
void require_host_memory(std::size_t bytes, const char* purpose);

/// Throws InputError, naming `purpose` and both sizes, unless `bytes` of device memory are free.
void require_device_memory(std::size_t bytes, const char* purpose);

}  // namespace course
