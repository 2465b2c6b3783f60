/// @file
/// What the instructions on textures and on surfaces share.
#pragma once

#include "execution/access.hpp"

namespace sim::isa {

/// Operands 0 to 3 are the values. The object and the coordinates are in `Kernel::texture_places`.
inline constexpr unsigned texel_address = 4;

/// Of a texel, along each axis.
using Index = std::array<std::int64_t, 3>;

/// The lane's object. Stops the kernel if there is none.
const Texture& object_in(const Warp& warp, const Instruction& instruction, unsigned lane,
                         bool is_surface);

/// The handler of `suld` and `sust`.
void use_surface(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace sim::isa
