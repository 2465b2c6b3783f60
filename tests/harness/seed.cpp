#include "harness/seed.hpp"

#include <course/input_error.hpp>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string>

namespace harness {

std::uint64_t seed() {
  const char* const text = std::getenv("COURSE_SEED");
  if (text == nullptr) return 1;
  const char* const last = text + std::strlen(text);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text, last, value);
  if (error != std::errc{} || end != last) {
    throw course::InputError(std::string("COURSE_SEED must be a whole number, not '") + text + "'");
  }
  return value;
}

float Random::real(float low, float high) {
  const double fraction = std::ldexp(static_cast<double>(engine_() >> 11), -53);
  return static_cast<float>(low + fraction * (high - low));
}

int Random::integer(int low, int high) {
  return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
}

std::vector<float> Random::reals(std::size_t count, float low, float high) {
  std::vector<float> values(count);
  for (float& value : values) value = real(low, high);
  return values;
}

std::vector<float> Random::whole_reals(std::size_t count, int low, int high) {
  const std::vector<int> values = integers(count, low, high);
  return {values.begin(), values.end()};
}

std::vector<int> Random::integers(std::size_t count, int low, int high) {
  std::vector<int> values(count);
  for (int& value : values) value = integer(low, high);
  return values;
}

}  // namespace harness
