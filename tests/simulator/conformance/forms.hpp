/// @file
/// The instructions that are compared with a GPU's, one form at a time.
#pragma once

#include <string>
#include <vector>

namespace conformance {

struct Form {
  /// The result's type and then each source's: `h`, `r` and `l` are integers of 16, 32 and 64 bits,
  /// `f` and `d` floats, `p` a predicate, `n` a count up to 70, `x` a float from 1/16 to 3.
  std::string types;
  /// PTX that sets `%v0` from `%v1` and up. `%t32`, `%t64` and the memory at `%cell` are free.
  std::string code;
  /// 0 for an exact instruction. Otherwise the error allowed, relative to the result or to 1.
  double tolerance = 0;
};

std::vector<Form> all_forms();

}  // namespace conformance
