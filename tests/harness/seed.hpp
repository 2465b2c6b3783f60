/// @file
/// Test inputs that depend on the seed alone.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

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

  /// Returns `count` numbers from `low` to `high`.
  std::vector<float> reals(std::size_t count, float low, float high);

  /// Returns `count` whole numbers from `low` to `high`.
  std::vector<int> integers(std::size_t count, int low, int high);

  /// The same, as floats. Any order of adding those up is exact, while the sums stay under 2^24.
  std::vector<float> whole_reals(std::size_t count, int low, int high);

 private:
  std::mt19937_64 engine_{seed()};
};

}  // namespace harness
