/// @file
/// Rates that give well-known patterns.
#pragma once

#include <array>

namespace gray_scott {

/// A pattern, and the rates that grow it.
struct Preset {
  const char* name;  ///< What `--preset` calls it.
  float feed;        ///< Model::feed.
  float kill;        ///< Model::kill.
};

/// The first is the demonstration's.
inline constexpr std::array<Preset, 7> presets{{{"coral", 0.046f, 0.061f},
                                                {"spots", 0.030f, 0.062f},
                                                {"mitosis", 0.0367f, 0.0649f},
                                                {"stripes", 0.029f, 0.057f},
                                                {"holes", 0.039f, 0.058f},
                                                {"waves", 0.014f, 0.045f},
                                                {"chaos", 0.014f, 0.054f}}};

}  // namespace gray_scott
