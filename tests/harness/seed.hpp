/// @file
/// Test inputs that depend on the seed alone.
#pragma once

#include <cstdint>
#include <random>

namespace harness {

/// Returns `COURSE_SEED`, or 1 if it is not set.
/// @throws course::InputError if it is not a whole number.
std::uint64_t seed();

/// Random numbers from seed(). The standard's distributions differ between libraries, and a
/// submission must score the same on every machine, so these are spelled out.
class Random {
 public:
  /// Returns a number from `low` to `high`.
  float real(float low, float high);

  /// Returns a whole number from `low` to `high`, both included.
  int integer(int low, int high);

 private:
  std::mt19937_64 engine_{seed()};
};

}  // namespace harness
