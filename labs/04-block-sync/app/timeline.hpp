/// @file
/// A picture of when each block worked and waited.
#pragma once

#include "app/outcome.hpp"

#include <course/device_info.hpp>

#include <optional>
#include <string>
#include <vector>

namespace block_sync {

/// One experiment's part of the picture.
struct TimelineRow {
  std::string title;            ///< The experiment's.
  std::optional<Outcome> with;  ///< Drawn on the left; nothing if its task is not started.
  Outcome without;              ///< Drawn on the right, to the same scale.
};

/// Returns the picture as SVG. Of a large grid, it shows the first blocks.
std::string draw_timeline(const std::vector<TimelineRow>& rows, const course::DeviceInfo& device);

}  // namespace block_sync
