#include "bench/chart.hpp"
#include "bench/tables.hpp"
#include "matchers.hpp"

namespace course::tool {
namespace {

Benchmark two_sizes() {
  return parse_benchmark(R"({"format": 1, "device": "Card", "rows": [
    {"name": "naive", "size": "big", "ms": 2, "role": "baseline"},
    {"name": "a<b & c", "size": "big", "ms": 0.5, "role": "version", "task": "fast"},
    {"name": "memory", "size": "big", "ms": 0.1, "role": "limit"},
    {"name": "floor", "size": "big", "ms": 0.25, "role": "limit"},
    {"name": "library", "size": "small", "ms": 0.00123, "role": "peer"}]})",
                         "test");
}

TEST(Bench, ComparesRowsOfOneSize) {
  EXPECT_EQ(timings_table(two_sizes()),
            "  version   size       ms  speed-up  of limit\n"
            "  naive      big     2.00     1.00x       12%\n"
            "  a<b & c    big    0.500     4.00x       50%\n"
            "  memory     big    0.100    20.00x         -\n"
            "  floor      big    0.250     8.00x         -\n"
            "  library  small  0.00123         -         -\n");
}

TEST(Bench, DrawsBarsToScaleAndEscapesText) {
  const std::string svg = bar_chart(two_sizes(), "Title", "Card");
  EXPECT_THAT(svg, HasSubstr("a&lt;b &amp; c"));
  EXPECT_THAT(svg, HasSubstr("width='440.0'"));
  EXPECT_THAT(svg, HasSubstr("width='110.0'"));
}

TEST(Bench, RejectsWhatIsNoBenchmark) {
  for (const char* text : {"", "{}", R"({"format": 1, "device": "x", "rows": []})",
                           R"({"format": 1, "device": "x", "rows": [
                               {"name": "a", "size": "1", "ms": 0, "role": "peer"}]})"}) {
    EXPECT_THAT([&] { parse_benchmark(text, "file.json"); }, fails_with(exit_usage, "file.json"));
  }
}

}  // namespace
}  // namespace course::tool
