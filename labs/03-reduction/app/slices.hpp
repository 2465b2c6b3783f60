/// @file
/// A picture of a volume and its network.
#pragma once

#include "app/volume.hpp"

namespace reduction {

/// Writes a PNG with a few slices of `volume` in grey, and under each the same slice of `net`, from
/// black through red and yellow to white at its largest value. The y axis points up.
/// @throws course::InputError if the file cannot be written.
void write_slices(const std::string& path, const Volume& volume, const std::vector<float>& net);

}  // namespace reduction
