/// @file
/// What a task's object files use and define, checked before its tests run.
#pragma once

#include <string>

#include "building/workspace.hpp"

namespace course::tool {

/// Returns why the compiled task may not be tested, or nothing if it may: it uses what its manifest
/// forbids, calls into the tests, or defines something in place of theirs. Throws an Error if the
/// objects cannot be read.
std::string objection_to_symbols(const Workspace& workspace, const Task& task,
                                 const Strings& linked_sources);

}  // namespace course::tool
