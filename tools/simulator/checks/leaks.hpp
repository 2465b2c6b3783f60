/// @file
/// Warns of buffers that were never freed.
#pragma once

#include "memory/global_memory.hpp"

namespace sim {

/// One warning for each line that allocated any.
void report_leaks(GlobalMemory& memory, FaultSink& sink);

}  // namespace sim
