#include "attention_checks.hpp"

#include "result_checks.hpp"

#include <algorithm>

namespace attention {
namespace {

/// What Q, K and V contain.
enum class Values {
  ordinary,       ///< The scores are near 0.
  high_scores,    ///< For even queries, their `exp` overflows even a double.
  low_scores,     ///< They are below -10000, which some code uses in place of minus infinity.
  lowest_scores,  ///< They are all equal, and below -1e30. With halves, they are below -1e9.
  slopes,         ///< They rise along the keys for even queries, and fall for odd ones.
  large_values,   ///< Two elements of V may add up to more than the largest half.
};

/// One input. Each adds one difficulty to those before it, so its advice can be specific.
struct Case {
  Shape shape;
  const char* advice;
  Values values = Values::ordinary;
};

constexpr const char* one_key =
    "A single key has the weight 1, so O must equal V. If a tile reaches past the last key, the "
    "scores there must be -INFINITY. A score of 0 still gets a weight.";
constexpr const char* few_keys =
    "Check these things:\n"
    "- A score is the dot product of a row of Q and a row of K, divided by sqrtf(head_size).\n"
    "- Each query has its own maximum and its own sum, and the output is divided by that sum.\n"
    "- If the maximum grows, both the sum and the running output are rescaled.\n"
    "- Every score and every sum is a float.";
constexpr const char* not_square =
    "The numbers of queries and keys differ here. Q and O have one row per query. K and V have one "
    "row per key, and a query has one score per key.";
constexpr const char* several_heads =
    "Head h starts at row h * queries of Q and O, but at row h * keys of K and V.";
constexpr const char* long_heads =
    "The head size is 128 here. It sets the length of every row, and also the scale of the scores.";
constexpr const char* many_keys =
    "These keys fill several tiles or steps. Check these things:\n"
    "- Every key is used exactly once, also those in the last tile.\n"
    "- If a later tile raises the maximum, both the sum and the running output are rescaled by "
    "expf(old - new).";
constexpr const char* many_queries =
    "These queries fill several blocks. Which row of Q and of O belongs to each thread?";
constexpr const char* large_scores =
    "expf(x) is infinite above 88.7. Subtract the query's largest score before you call it. Keep "
    "the scores in floats, and do not round Q to halves after you have scaled it.";
constexpr const char* below_zero =
    "A real score can be lower than any number that you pick, such as 0 or -1e9. Start the maximum "
    "at -FLT_MAX. A masked key must get the score -INFINITY. A key past the end of K must also get "
    "the score -INFINITY, before you look for the maximum.";
constexpr const char* running_maximum =
    "Each query needs its own maximum, over all the keys that it has seen so far. The maximum of "
    "one tile is not enough, and a masked score must not count.";
constexpr const char* float_sums = "The largest half is 65504. Keep the running output in floats.";
constexpr const char* diagonal =
    "Query i sees the keys 0 to i, including key i. This is also true if there are more queries "
    "than keys, or fewer. A masked score must be -INFINITY.";
constexpr const char* skipped_tiles =
    "The mask compares a key's number with a query's number in the whole head, and not in a tile. "
    "A block may skip a tile of keys only if even its last query sees none of them.";

constexpr Case unmasked_cases[] = {
    {{1, 1, 1, 64, false}, one_key},
    {{1, 3, 3, 64, false}, few_keys},
    {{1, 3, 7, 64, false}, not_square},
    {{1, 7, 2, 64, false}, not_square},
    {{3, 5, 9, 64, false}, several_heads},
    {{2, 9, 5, 128, false}, long_heads},
    {{1, 2, 523, 64, false}, many_keys},
    {{2, 261, 3, 64, false}, many_queries},
    {{1, 133, 1, 128, false}, many_queries},
    {{1, 35, 257, 128, false}, many_keys},
    {{1, 128, 128, 64, false}, many_keys},  // This fills every tile.
    {{1, 3, 37, 128, false}, large_scores, Values::high_scores},
    {{1, 3, 37, 64, false}, below_zero, Values::low_scores},
    {{1, 3, 3, 128, false}, below_zero, Values::low_scores},
    {{1, 3, 5, 64, false}, below_zero, Values::lowest_scores},
    {{1, 4, 261, 64, false}, running_maximum, Values::slopes},
    {{1, 3, 70, 64, false}, float_sums, Values::large_values},
};

constexpr Case causal_cases[] = {
    {{1, 5, 5, 64, true}, diagonal},
    {{1, 1, 1, 64, true}, diagonal},
    {{2, 3, 9, 128, true}, diagonal},
    {{2, 9, 3, 64, true}, diagonal},
    {{1, 257, 257, 64, true}, skipped_tiles},  // The last key is alone in its tile.
    {{1, 129, 129, 128, true}, skipped_tiles},
    {{2, 150, 40, 64, true}, skipped_tiles},
    {{1, 40, 150, 64, true}, skipped_tiles},
    {{1, 5, 5, 64, true}, below_zero, Values::low_scores},
    {{1, 5, 5, 64, true}, below_zero, Values::lowest_scores},
    {{1, 70, 70, 64, true}, running_maximum, Values::slopes},
};

std::string describe(Shape shape, Values values = Values::ordinary) {
  constexpr const char* details[] = {"",
                                     ", some scores above 700",
                                     ", scores far below 0",
                                     ", equal scores below -1e9",
                                     ", scores that rise or fall steeply",
                                     ", V above 20000"};
  return fmt::format("heads = {}, queries = {}, keys = {}, head_size = {}{}{}", shape.heads,
                     shape.queries, shape.keys, shape.head_size, shape.is_causal ? ", causal" : "",
                     details[static_cast<int>(values)]);
}

template <typename Input>
struct TestInputs {
  std::vector<Input> q, k, v;
};

template <typename Input>
TestInputs<Input> make_inputs(Shape shape, Values values) {
  harness::Random random;
  const int size = shape.head_size;
  std::vector<float> q = random.reals(shape.heads * shape.queries * size, -1.5, 1.5);
  std::vector<float> k = random.reals(shape.heads * shape.keys * size, -1.5, 1.5);
  std::vector<float> v = values == Values::large_values ? random.reals(k.size(), 20000, 60000)
                                                        : random.reals(k.size(), -1, 1);
  // Column 0 of Q and K shifts the scores.
  for (int i = 0; i < shape.heads * shape.queries; ++i) {
    if (values == Values::high_scores) q[i * size] = i % 2 == 0 ? 64 : 0;
    if (values == Values::low_scores) q[i * size] = 64;
    if (values == Values::slopes) q[i * size] = i % 2 == 0 ? 32 : -32;
  }
  for (int j = 0; j < shape.heads * shape.keys; ++j) {
    if (values == Values::high_scores) k[j * size] = 128;
    if (values == Values::low_scores) k[j * size] = -1792;
    if (values == Values::slopes) k[j * size] = j;
    v[j * size + j % size] += 32;  // Each key stands out in one column, so none can go missing.
  }
  if (values == Values::lowest_scores) {
    // Powers of 2 give the same score for every key, in any order of the arithmetic.
    const float large = std::is_same_v<Input, __half> ? 0x1p15F : 0x1p55F;
    std::ranges::fill(q, large);
    std::ranges::fill(k, -large);
  }
  return {{q.begin(), q.end()}, {k.begin(), k.end()}, {v.begin(), v.end()}};
}

bool takes_halves(Attend attend) {
  return std::holds_alternative<decltype(&attend_on_tensor_cores)>(attend);
}

bool stores_weights(Attend attend) {
  return std::holds_alternative<decltype(&attend_unfused)>(attend);
}

/// Calls `attend`, which gets `weights` only if it stores them.
template <typename Input>
void call(Attend attend, const Input* q, const Input* k, const Input* v, float* weights, Input* o,
          Shape shape) {
  if constexpr (std::is_same_v<Input, __half>) {
    std::get<decltype(&attend_on_tensor_cores)>(attend)(q, k, v, o, shape);
  } else if (stores_weights(attend)) {
    std::get<decltype(&attend_unfused)>(attend)(q, k, v, weights, o, shape);
  } else {
    std::get<decltype(&attend_fused)>(attend)(q, k, v, o, shape);
  }
}

/// Compares `o` with the reference, and also `weights` unless it is empty.
template <typename Input>
void expect_results(const Case& test, const TestInputs<Input>& inputs,
                    const std::vector<float>& weights, const std::vector<Input>& o) {
  const Shape shape = test.shape;
  const std::string if_not_finite = fmt::format(
      "{}\nNaN comes from -INFINITY - (-INFINITY), from 0 / 0, or from an overflow.", test.advice);
  const Advice advice{test.advice, if_not_finite.c_str()};
  constexpr const char* product =
      "The weights are correct, so look at their product with V. A row of weights has one element "
      "per key, and head h of V starts at row h * keys.";

  // Equal scores have the weights of scores that are all 0, for which the tolerance is tight.
  const std::vector<Input> q = test.values == Values::lowest_scores
                                   ? std::vector<Input>(inputs.q.size(), Input{0.0F})
                                   : inputs.q;

  // The reference is slow, so a large case checks only some rows, up to the last one. With an odd
  // step, they are at all places in a tile.
  const int rows = shape.heads * shape.queries;
  const int step = static_cast<int>(1.0 * rows * shape.keys * shape.head_size / 5e6) * 2 + 1;
  for (int row = (rows - 1) % step; row < rows; row += step) {
    const int head = row / shape.queries, query = row % shape.queries;
    const reference::Row expected =
        reference::attention_row(q.data(), inputs.k.data(), inputs.v.data(), shape, head, query);
    const std::string place = fmt::format("for query {} of head {}", query, head);
    if (!weights.empty())
      expect_row("the weights " + place, weights, row, expected.weights, advice);
    expect_row("the row of O " + place, o, row, expected.output,
               weights.empty() ? advice : Advice{product, product});
  }
}

template <typename Input>
Measurement check_attention(Attend attend, const Case& test) {
  const Shape shape = test.shape;
  harness::trying(describe(shape, test.values));
  const TestInputs<Input> inputs = make_inputs<Input>(shape, test.values);
  harness::DeviceOutput<Input> q(inputs.q), k(inputs.k), v(inputs.v), o(inputs.q.size());
  harness::DeviceOutput<float> weights(
      stores_weights(attend) ? shape.heads * shape.queries * shape.keys : 1);

  const harness::Meter meter;
  call(attend, q.data(), k.data(), v.data(), weights.data(), o.data(), shape);
  const CourseSimCounts counts = meter.read();

  expect_results(test, inputs, stores_weights(attend) ? weights.read() : std::vector<float>(),
                 o.read());
  harness::expect_unchanged(q, inputs.q);
  harness::expect_unchanged(k, inputs.k);
  harness::expect_unchanged(v, inputs.v);
  expect_only_launches(counts);
  return {shape, 1.0 * sizeof(Input) * inputs.q.size(), counts};
}

Measurement check_attention(Attend attend, const Case& test) {
  return takes_halves(attend) ? check_attention<__half>(attend, test)
                              : check_attention<float>(attend, test);
}

template <typename Input>
void check_refusals(Attend attend, Shape shape) {
  const TestInputs<Input> inputs = make_inputs<Input>(shape, Values::ordinary);
  harness::DeviceOutput<Input> q(inputs.q), k(inputs.k), v(inputs.v), o(inputs.q.size());
  harness::DeviceOutput<float> weights(shape.heads * shape.queries * shape.keys);
  harness::expect_any_refusal_throws(
      [&] { call(attend, q.data(), k.data(), v.data(), weights.data(), o.data(), shape); });
}

/// Checks that the task reaches the end of its longest array. Only addresses matter here, so all
/// the arrays start at the same place.
template <typename Input>
void check_huge(Attend attend, Shape shape) {
  harness::trying(describe(shape));
  const std::size_t longest =
      std::max(std::size_t{1} * std::max(shape.queries, shape.keys) * shape.head_size,
               std::size_t{stores_weights(attend)} * shape.queries * shape.keys);
  const harness::HugeArray array(shape.heads * longest * sizeof(Input) / 4, 32);
  auto* const start = reinterpret_cast<Input*>(array.data<float>());
  call(attend, start, start, start, array.data<float>(), start, shape);
  array.expect_reached();
}

template <typename Input>
void check_launches_of(Attend attend) {
  check_refusals<Input>(attend, {1, 2, 3, 64, false});
  check_refusals<Input>(attend, {1, 2, 3, 128, true});
  constexpr int per_word = 4 / sizeof(Input);  // A HugeArray counts elements of 4 bytes.
  check_huge<Input>(attend, {40 * per_word, max_side, 1, 128, false});
  check_huge<Input>(attend, {40 * per_word, 1, max_side, 128, false});
  // With short heads, a warp ends soon enough to show that its offset has wrapped around.
  check_huge<Input>(attend, {max_heads, 1, 576 * per_word, 128, false});
  if (stores_weights(attend)) check_huge<Input>(attend, {20, 16384, 16384, 64, false});
}

}  // namespace

Measurement measure(Attend attend, Shape shape) {
  return check_attention(
      attend, {shape,
               "If another group fails too, correct that first, because its inputs are simpler. "
               "This input has many tiles, and scores whose expf overflows.",
               Values::high_scores});
}

void check_any_shape(Attend attend) {
  for (const Case& test : unmasked_cases) check_attention(attend, test);
  for (const Shape shape : harness::gpu_only<Shape>({{4, 1024, 1024, 128, false},
                                                     {3, 777, 1501, 64, false},
                                                     {1, 3, 100'003, 64, false},
                                                     {1, 100'003, 3, 64, false},
                                                     {max_heads, 1, 2, 64, false}})) {
    check_attention(attend, {shape, "This shape is larger than those on the simulator."});
  }
}

void check_causal(Attend attend) {
  for (const Case& test : causal_cases) check_attention(attend, test);
  for (const Shape shape : harness::gpu_only<Shape>(
           {{2, 2048, 2048, 128, true}, {3, 1501, 777, 64, true}, {3, 777, 1501, 128, true}})) {
    check_attention(attend, {shape, skipped_tiles});
  }
}

void check_launches(Attend attend) {
  takes_halves(attend) ? check_launches_of<__half>(attend) : check_launches_of<float>(attend);
}

}  // namespace attention
