// Kernels from nvcc, against the host's answers.
#include "kernels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

namespace {

using kernels::Function;

std::vector<int> random_integers(std::size_t count) {
  std::mt19937 random(1);
  std::vector<int> values(count);
  for (int& value : values) value = static_cast<int>(random() % 2001) - 1000;
  return values;
}

long double reference(Function function, long double x) {
  const long double second = 1.7F;
  switch (function) {
    case Function::sin: return std::sin(x);
    case Function::cos: return std::cos(x);
    case Function::tan: return std::tan(x);
    case Function::atan: return std::atan2(x, second);
    case Function::exp: return std::exp(x);
    case Function::log: return std::log(x);
    case Function::pow: return std::pow(x, second);
    case Function::sqrt: return std::sqrt(x);
    case Function::cbrt: return std::cbrt(x);
    case Function::fmod: return std::fmod(x, second);
    case Function::hypot: return std::hypot(x, second);
    case Function::round: return std::round(x);
    default: return std::erf(x);
  }
}

/// CUDA's guide allows the worst of these functions 4 units in the last place.
template <typename T>
void expect_device_math() {
  for (int number = 0; number <= static_cast<int>(Function::erf); ++number) {
    const auto function = static_cast<Function>(number);
    // Huge arguments take the slow path of the trigonometric functions.
    const double largest = function == Function::exp ? 80 : 1e12;
    std::vector<T> values(200);
    for (int i = 0; i < 200; ++i)
      values[i] = static_cast<T>(1e-3 * std::pow(largest / 1e-3, i / 199.0));
    const std::vector<T> results = kernels::apply(function, values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const long double expected = reference(function, values[i]);
      ASSERT_LE(std::abs(results[i] - expected),
                4 * std::numeric_limits<T>::epsilon() * std::abs(expected))
          << "function " << number << " of " << values[i];
    }
  }
}

TEST(Kernels, FloatMath) { expect_device_math<float>(); }
TEST(Kernels, DoubleMath) { expect_device_math<double>(); }

TEST(Kernels, SumThroughSharedMemoryShufflesAndAtomics) {
  const std::vector<int> values = random_integers(10007);
  for (const int block_size : {32, 64, 256, 1024}) {
    EXPECT_EQ(kernels::sum(values, block_size), std::accumulate(values.begin(), values.end(), 0));
  }
}

TEST(Kernels, RecursionOfDifferentDepthsInOneWarp) {
  const std::vector<int> known = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89};
  const std::vector<int> results = kernels::fibonacci(45);
  for (std::size_t i = 0; i < results.size(); ++i) EXPECT_EQ(results[i], known[i % 12]);
}

TEST(Kernels, LocalArraysBelongToTheirThread) {
  std::vector<int> values = random_integers(8 * 50);
  const std::vector<int> results = kernels::sort_eights(values);
  for (auto eight = values.begin(); eight != values.end(); eight += 8) std::sort(eight, eight + 8);
  EXPECT_EQ(results, values);
}

TEST(Kernels, CollectivesInAFullAndAPartialWarp) {
  const std::vector<unsigned> results = kernels::collectives();
  for (unsigned thread = 0; thread < 40; ++thread) {
    const unsigned lane = thread % 32;
    EXPECT_EQ(results[4 * thread], thread < 32 ? 0xaaaaaaaaU : 0xaaU);
    EXPECT_EQ(results[4 * thread + 1], 0xfU << (lane / 4 * 4));
    EXPECT_EQ(results[4 * thread + 2], lane % 8 < 6 ? lane + 2 : lane);
    EXPECT_EQ(results[4 * thread + 3], 14U);
  }
}

TEST(Kernels, VariablesStartInitialisedAndKeepTheirValues) {
  EXPECT_EQ(kernels::add_to_total(2), 7);
  EXPECT_EQ(kernels::add_to_total(10), 17);
}

TEST(Kernels, Printf) {
  testing::internal::CaptureStdout();
  kernels::print_formats();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "-3| 3.14|text|1099511627776|z|0xff|%|0   |\n");
}

}  // namespace
