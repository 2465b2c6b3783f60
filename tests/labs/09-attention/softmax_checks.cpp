#include "softmax_checks.hpp"

#include "result_checks.hpp"

#include <algorithm>
#include <cfloat>

namespace attention {
namespace {

/// The place of a logit, and a random number from -4 to 4 to make it from.
struct Place {
  int row, column, columns;
  float noise;

  /// Returns whether this is the row's first, middle or last column. The rows take turns.
  bool is_peak() const { return column == row % 3 * (columns - 1) / 2; }
};

/// One kind of input. Each kind tests one thing, so its advice can be specific.
struct Logits {
  const char* description;
  float (*at)(Place);
  Advice advice;
};

constexpr const char* overflow =
    "expf(x) is infinite above 88.7, and 0 below -104. Subtract the maximum of the whole row from "
    "each logit before you call expf.";
constexpr const char* start_of_maximum =
    "Every logit of this row is far below 0. Start the maximum at -FLT_MAX, and not at 0. A lane "
    "that has no column must change neither the maximum nor the sum.";
constexpr const char* subtract_first =
    "A logit can be any finite float. Start the maximum at -FLT_MAX, and subtract it before you "
    "multiply the logit by anything.";
constexpr const char* masked_start =
    "If a maximum starts at -INFINITY, masked logits leave it there. Then x - maximum is "
    "-INFINITY - (-INFINITY), which is NaN. Make sure that every maximum that you subtract is "
    "finite.";
constexpr const char* masked_row =
    "If a whole row is masked, all its weights must be 0. If its maximum is -INFINITY, you get "
    "-INFINITY - (-INFINITY), which is NaN. Its sum is 0, and 0 / 0 is NaN too.";

// The peaks have so much weight that even a long row shows whether its ends were added.
constexpr Logits ordinary{
    "ordinary logits",
    [](Place p) { return p.row > 0 && p.is_peak() ? 9 + p.noise : p.noise; },
    {"Check these things:\n"
     "- The sum has exactly one term for each column of the row.\n"
     "- After the shuffles, all 32 lanes have the same maximum and the same sum.\n"
     "- If the maximum grows after you have begun a sum, rescale that sum by expf(old - new). "
     "That also applies when you merge the sums of two lanes.",
     "A lane that has no column keeps the maximum that it started with, and -INFINITY - "
     "(-INFINITY) is "
     "NaN. Also check that every lane gets the row's sum before it divides."}};

// The peak of 1000 overflows even a double.
constexpr Logits high{"logits near 200, and one of 1000 in row 1",
                      [](Place p) { return p.row == 1 && p.is_peak() ? 1000 : 200 + p.noise; },
                      {overflow, overflow}};

constexpr Logits large[] = {
    high,
    {"logits near -200",
     [](Place p) { return p.noise - 200; },
     {start_of_maximum, start_of_maximum}},
    {"one logit of 1000 in each row",
     [](Place p) { return p.is_peak() ? 1000 : p.noise; },
     {overflow, overflow}},
    {"logits that rise along the row",
     [](Place p) { return p.column / 8.0F + p.noise; },
     {overflow, overflow}},
    {"the largest and the smallest floats",
     [](Place p) { return p.noise > 4 - 4 * p.row ? FLT_MAX : -FLT_MAX; },
     {subtract_first, subtract_first}},
};

constexpr Advice masked_advice{
    "A masked logit must get the weight 0, and must add nothing to the sum.", masked_start};

constexpr Logits masked[] = {
    {"about half of the logits masked",
     [](Place p) { return p.noise > 0 && !p.is_peak() ? -INFINITY : p.noise; }, masked_advice},
    {"only the last 3 logits not masked",
     [](Place p) { return p.column < p.columns - 3 ? -INFINITY : p.noise; }, masked_advice},
    {"only the first 3 logits not masked",
     [](Place p) { return p.column >= 3 ? -INFINITY : p.noise; }, masked_advice},
    {"masked logits, and then logits near -200",
     [](Place p) { return p.column < p.columns / 2 ? -INFINITY : p.noise - 200; },
     {start_of_maximum,
      "A sum over masked logits must stay 0 when you rescale it, but 0 times infinity is NaN. The "
      "maximum of masked logits must not be above any real logit, so it cannot be 0."}},
    {"all of row 1 masked",
     [](Place p) { return p.row == 1 ? -INFINITY : p.noise; },
     {masked_row, masked_row}},
};

/// A task may treat short, aligned and long rows differently.
constexpr int kinds_of_length[] = {100, 5, 1024, 4099};

enum class Output { separate, in_place };

CourseSimCounts check_softmax(Softmax softmax, int rows, int columns, const Logits& kind,
                              Output output = Output::separate) {
  const bool is_in_place = output == Output::in_place;
  harness::trying(fmt::format("rows = {}, columns = {}, {}{}", rows, columns, kind.description,
                              is_in_place ? ", in place" : ""));
  std::vector<float> logits = harness::Random().reals(rows * columns, -4, 4);
  for (int i = 0; i < rows * columns; ++i) {
    logits[i] = kind.at({i / columns, i % columns, columns, logits[i]});
  }
  harness::DeviceOutput<float> input(logits), separate(logits.size());
  harness::DeviceOutput<float>& weights = is_in_place ? input : separate;

  const harness::Meter meter;
  softmax(input.data(), rows, columns, weights.data());
  const CourseSimCounts counts = meter.read();

  constexpr const char* overwritten =
      "Here weights is the same array as logits. Do not read a logit after you have stored "
      "something in its place.";
  const Advice advice = is_in_place ? Advice{overwritten, overwritten} : kind.advice;
  const std::string if_zeros =
      fmt::format("The whole row is 0. A test such as sum > 0 is also false if the sum is NaN.\n{}",
                  advice.if_not_finite);
  const std::vector<float> got = weights.read();
  for (int row = 0; row < rows; ++row) {
    const bool is_zeros =
        std::count(&got[row * columns], &got[row * columns] + columns, 0.0F) == columns;
    expect_row(fmt::format("row {}", row), got, row,
               reference::softmax_row(&logits[row * columns], columns),
               is_zeros ? Advice{if_zeros.c_str(), ""} : advice);
  }
  if (!is_in_place) harness::expect_unchanged(input, logits);
  expect_only_launches(counts);
  return counts;
}

}  // namespace

void check_any_shape(Softmax softmax) {
  using Size = std::pair<int, int>;
  // The simplest sizes come first, because a student sees only the first one that fails.
  constexpr Size sizes[] = {{1, 32},   {3, 64},   {3, 5},   {1, 1},    {5, 33},
                            {37, 31},  {3, 130},  {3, 256}, {3, 516},  {3, 1025},
                            {3, 2048}, {3, 4100}, {261, 2}, {3, 8193}, {3, 16388}};
  for (const Output output : {Output::separate, Output::in_place}) {
    for (const auto& [rows, columns] : sizes) {
      check_softmax(softmax, rows, columns, ordinary, output);
    }
  }
  for (const auto& [rows, columns] :
       harness::gpu_only<Size>({{2001, 1024}, {41, 50257}, {max_side, 1}, {3, max_side}})) {
    check_softmax(softmax, rows, columns, ordinary);
  }
}

void check_launches(Softmax softmax) {
  for (const int columns : kinds_of_length) {
    harness::DeviceOutput<float> matrix(std::vector<float>(2 * columns));
    harness::expect_any_refusal_throws([&] { softmax(matrix.data(), 2, columns, matrix.data()); });
  }

  constexpr int columns = 5120;
  harness::trying(fmt::format("rows = {}, columns = {}", max_side, columns));
  const harness::HugeArray matrix(std::size_t{max_side} * columns, 32);
  softmax(matrix.data<float>(), max_side, columns, matrix.data<float>());
  matrix.expect_reached();
}

void check_large_logits(Softmax softmax) {
  for (const Logits& kind : large) {
    for (const int columns : kinds_of_length) check_softmax(softmax, 3, columns, kind);
  }
}

void check_masked(Softmax softmax) {
  for (const Logits& kind : masked) {
    for (const int columns : kinds_of_length) check_softmax(softmax, 3, columns, kind);
  }
}

CourseSimCounts measure(Softmax softmax, int rows, int columns) {
  return check_softmax(softmax, rows, columns, high);
}

void check_warps(Softmax softmax) {
  for (const int columns : {1024, 1001}) {
    const CourseSimCounts counts = measure(softmax, 100, columns);
    const auto label = [&](const std::string& count) {
      return columns == 1024 ? count : "with rows that are not aligned, " + count;
    };
    // A lane that makes three passes reads 96 values.
    harness::expect_at_most(
        label("values read by the busiest thread"),
        1.0 * counts.busiest_thread_loaded_bytes / sizeof(float) +
            counts.busiest_thread_shared_reads,
        256,
        "Give each row to a warp. Each lane reads only its share of the columns, and the lanes "
        "combine their results with shuffles.");
    const std::string advice = "Let lane i take the columns i, i + 32, i + 64 and so on.";
    harness::expect_at_most(label("sectors per 32 floats loaded"),
                            sectors_per_32_floats(counts.load_sectors, counts.loaded_bytes), 7,
                            advice);
    harness::expect_at_most(label("sectors per 32 floats stored"),
                            sectors_per_32_floats(counts.store_sectors, counts.stored_bytes), 7,
                            advice);
    if (columns == 1024) harness::expect_blocks_share_work(counts);
  }
}

}  // namespace attention
