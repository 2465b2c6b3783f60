/// @file
/// Saving a picture.
#pragma once

#include <course/rgba.hpp>

#include <cstddef>
#include <string>

namespace course {

/// The most pixels that write_png() takes. The encoder counts bytes in an `int`.
inline constexpr std::size_t max_png_pixels = std::size_t{1} << 28;

/// Writes the `width` by `height` host `pixels`, stored row by row from the top, to `path` as a
/// PNG. Encoding takes up to twice the picture's memory again. On failure, a file already at
/// `path` stays as it was.
/// @throws InputError if the picture is empty or too large, or the file cannot be written.
void write_png(const std::string& path, const Rgba* pixels, int width, int height);

}  // namespace course
