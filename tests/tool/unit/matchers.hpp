/// @file
/// What the tool's tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "system/error.hpp"

namespace course::tool {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// Matches a callable that throws an Error with this exit code and these words.
inline auto fails_with(int exit_code, const std::string& words) {
  return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::exit_code, exit_code),
                                               testing::Property(&Error::what, HasSubstr(words))));
}

}  // namespace course::tool
