/// @file
/// All that a task's test needs. The build precompiles this header.
#pragma once

#include "harness/difference_picture.hpp"
#include "harness/error_handling.hpp"
#include "harness/seed.hpp"
#include "harness/values.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
