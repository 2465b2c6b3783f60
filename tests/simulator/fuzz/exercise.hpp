/// @file
/// Takes PTX through every stage of the simulator's core.
#pragma once

#include <cstdint>
#include <string_view>

namespace fuzz {

/// How far a text got.
enum class Reach : std::uint8_t { refused, stopped, finished };

/// Loads `text`, then decodes each of its kernels and runs it briefly. Unsupported counts as a
/// refusal; any other exception gets out.
Reach exercise(std::string_view text);

}  // namespace fuzz
