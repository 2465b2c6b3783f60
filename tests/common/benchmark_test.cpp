#include "harness/simulator.hpp"
#include "kernels.hpp"

#include <course/benchmark.hpp>
#include <course/transfers.hpp>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace course {
namespace {

using nlohmann::json;

TEST(MedianMs, IgnoresTheWarmUpAndOutliers) {
  if (!harness::on_simulator()) GTEST_SKIP() << "Only the simulator's clock is exact.";
  auto value = zeroed<unsigned>(1);
  const std::vector<int> rounds{9000, 9000, 9000, 300, 8000, 100, 400, 200};
  std::size_t calls = 0;
  const float median = median_ms([&] { test::launch_rounds(value.data(), rounds.at(calls++)); }, 5);
  EXPECT_EQ(calls, rounds.size());
  EXPECT_FLOAT_EQ(median, median_ms([&] { test::launch_rounds(value.data(), 300); }, 2));
}

TEST(MedianMs, CanSkipTheWarmUp) {
  int calls = 0;
  median_ms([&] { ++calls; }, 3, 0);
  EXPECT_EQ(calls, 3);
}

TEST(MedianMs, NeedsARun) {
  EXPECT_THROW(median_ms([] {}, 0), std::invalid_argument);
}

TEST(BenchmarkJson, IsWhatTheToolReads) {
  const std::string text = benchmark_json("a \"card\"\n\\", {{"old", "8x8", 1.5, Role::baseline},
                                                             {"new", "8x8", 2e-7, Role::version},
                                                             {"library", "8x8", 1, Role::peer},
                                                             {"floor", "8x8", 0.25, Role::limit}});
  EXPECT_EQ(json::parse(text), json::parse(R"({"format": 1, "device": "a \"card\" \\", "rows": [
      {"name": "old", "size": "8x8", "ms": 1.5, "role": "baseline"},
      {"name": "new", "size": "8x8", "ms": 2e-7, "role": "version", "task": "new"},
      {"name": "library", "size": "8x8", "ms": 1, "role": "peer"},
      {"name": "floor", "size": "8x8", "ms": 0.25, "role": "limit"}]})"));
  EXPECT_TRUE(json::parse(benchmark_json("card", {})).at("rows").empty());
}

TEST(BenchmarkJson, TurnsWorkIntoARate) {
  const std::string text =
      benchmark_json("card", {{"clear", "1 GB", 250, Role::version, 1, "GB/s", "fill"}});
  EXPECT_EQ(json::parse(text).at("rows").at(0), json::parse(R"({"name": "clear", "size": "1 GB",
      "ms": 250, "role": "version", "task": "fill", "rate": 4, "unit": "GB/s"})"));
}

TEST(BenchmarkJson, RefusesATimeThatIsNotANumber) {
  EXPECT_THROW(benchmark_json("card", {{"row", "1", NAN, Role::peer}}), std::invalid_argument);
}

}  // namespace
}  // namespace course
