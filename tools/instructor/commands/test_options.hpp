/// @file
/// The options with which `grade` and `export` choose a class's tests.
#pragma once

#include "cli/usual_options.hpp"

namespace course::tool {

struct TestOptions {
  std::string lab;
  std::uint32_t seed = default_seed;
  std::string hidden;

  void add_to(CommandLine& line) {
    add_lab(line, lab, "--lab").shown_as("LAB").required();
    add_seed(line, seed);
    line.add("--hidden", hidden, "Also run the tests in this folder").shown_as("DIR");
  }
};

}  // namespace course::tool
