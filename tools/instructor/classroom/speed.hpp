/// @file
/// Times a submission on a GPU, with the lab's benchmark.
#pragma once

#include "building/workspace.hpp"
#include "grading/results.hpp"

namespace course::tool {

/// Gives each task that passed everywhere the geometric mean of the times of its rows. There are
/// no times if the benchmark fails, or does not build: it needs every task's file to compile.
void measure_speed(Workspace& workspace, LabResult& result);

}  // namespace course::tool
