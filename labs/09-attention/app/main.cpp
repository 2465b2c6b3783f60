// Calculates attention with the student's code, checks the output, and saves it.

#include "app/comparison.hpp"
#include "app/picture.hpp"
#include "app/problem.hpp"
#include "app/with_softmax.hpp"

#include <driver/program.hpp>

#include <course/benchmark.hpp>
#include <course/missing_library.hpp>
#include <course/output_file.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace attention {
namespace {

using driver::device, driver::refuse_if;

struct Options {
  std::array<std::string, 3> files;
  std::string output, picture, task;
  int head = 0, tokens = 96;
  bool is_causal = false, has_head = false, has_tokens = false;
};

struct Result {
  std::vector<float> o;
  double ms = 0;  ///< It is 0 if the CPU did part of the work.
};

template <typename Input>
Inputs<Input> rounded(const Inputs<float>& inputs) {
  return {inputs.shape, converted<Input>(inputs.q), converted<Input>(inputs.k),
          converted<Input>(inputs.v)};
}

template <Softmax softmax>
Result with_softmax(const Inputs<float>& inputs) {
  return {attend_with_softmax(inputs, softmax)};
}

template <typename Input, Attend<Input> attend, bool stores_scores = false>
Result on_device(const Inputs<float>& inputs) {
  DeviceArrays<Input> arrays{inputs.shape, stores_scores};
  arrays.load(rounded<Input>(inputs));
  // On a GPU, the first call also loads the kernel, so it is not timed.
  const double ms = course::median_ms([&] { attend(arrays); }, 1, device().is_simulator ? 0 : 1);
  return {converted<float>(course::to_host(arrays.o)), ms};
}

/// How many of the scores a task keeps in memory at once.
enum class Stores { nothing, one_head, all_heads };

/// One task. operation_count() measures its work.
struct Version : driver::Version<Result (*)(const Inputs<float>&)> {
  Stores stores;
  bool is_half = false;
};

constexpr std::array<Version, 5> versions{
    {{{"softmax", with_softmax<softmax>, 3e8}, Stores::one_head},
     {{"online", with_softmax<online_softmax>, 3e8}, Stores::one_head},
     {{"unfused", on_device<float, call_unfused, true>, 1e8}, Stores::all_heads},
     {{"fused", on_device<float, call_fused<attend_fused>>, 1e8}, Stores::nothing},
     {{"tensor-cores", on_device<__half, call_fused<attend_on_tensor_cores>>, 3e8},
      Stores::nothing,
      true}}};

driver::Flags flags(Options& options) {
  driver::Flag head = driver::number("--head", options.head, 0, max_heads - 1,
                                     "The head that is drawn, counted through the whole batch");
  driver::Flag tokens =
      driver::number("--tokens", options.tokens, 1, max_side, "The length of the example");
  head.is_given = &options.has_head;
  tokens.is_given = &options.has_tokens;
  return {driver::file_name("Q", options.files[0],
                            "The queries: a .npy file of shape (..., tokens, head size), or a "
                            "table such as CSV"),
          driver::file_name("K", options.files[1], "The keys, with the head size of Q"),
          driver::file_name("V", options.files[2], "The values, with one row for each key"),
          driver::toggle("--causal", options.is_causal, "Query i sees only the keys 0 to i"),
          driver::file_name("--output", options.output, "A .npy or .csv file for O"),
          driver::file_name("--weights", options.picture, "A .png file for one head's weights"),
          head,
          tokens,
          driver::choice("--task", options.task, driver::names_of(versions),
                         "The task that does the work. The default is the last started task that "
                         "uses floats. tensor-cores rounds the inputs to half precision")};
}

void require_good(const Options& options) {
  const auto& [q, k, v] = options.files;
  refuse_if(!q.empty() && v.empty(), "give three files, Q, K and V, or none");
  refuse_if(!q.empty() && options.has_tokens, "--tokens is for the example, so give no files");
  refuse_if(!q.empty() && options.has_head && options.picture.empty(),
            "--head chooses what --weights draws, so add --weights weights.png");
  if (!options.output.empty()) formats::require_array_output(options.output, {q, k, v});
  if (options.picture.empty()) return;
  const std::filesystem::path ending = std::filesystem::path(options.picture).extension();
  refuse_if(ending != ".png" && ending != ".PNG",
            fmt::format("cannot write '{}': the name must end in .png", options.picture));
  course::require_writable(options.picture);
}

Version choose(const std::string& task) {
  auto choices = versions;
#ifdef COURSE_HAS_TUNED
  choices[1].tuned = with_softmax<softmax_tuned>;
  if (driver::lack_of_hopper().empty()) choices.back().tuned = on_device<__half, hopper>;
#endif
  const Version version = driver::choose_version(
      choices, task, [&](const Version& one) { return !one.is_half || !task.empty(); });
  if (const std::string need = version.is_half ? driver::lack_of_sm_80("tensor-cores") : "";
      !need.empty()) {
    throw course::MissingLibrary(
        fmt::format("{} needs {}, and this is a {}. To use the simulator, run `./course run "
                    "attention --on sim`",
                    task, need, device().name));
  }
  return version;
}

std::string in_units(double bytes) {
  int unit = 0;
  for (; bytes >= 1024 && unit < 5; ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes,
                     std::array{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"}[unit]);
}

void require_memory(Shape shape, const Version& version) {
  const std::size_t arrays = bytes_of<float>(shape), scores = score_count(shape) * sizeof(float);
  if (version.stores == Stores::nothing) {
    return driver::require_room({2 * arrays, arrays}, "this attention");
  }
  const std::size_t head = scores / shape.heads;
  driver::require_room(
      version.stores == Stores::one_head ? driver::Room{arrays + head, head}
                                         : driver::Room{2 * arrays, arrays + scores},
      fmt::format("the task {}, which stores the scores (fused does not),", version.name));
}

Problem get_problem(const Options& options, const Version& version) {
  if (!options.files[0].empty()) {
    Problem problem = read_problem(options.files, options.is_causal, version.is_half);
    require_memory(problem.inputs.shape, version);
    return problem;
  }
  require_memory({3, options.tokens, options.tokens, 64, options.is_causal}, version);
  return {example_inputs(options.tokens, options.is_causal),
          {3, std::size_t(options.tokens), 64},
          "An example: query i is like key i in head 0, like key i / 2 in head 1, and like the "
          "i-th key from the end in head 2\n"};
}

void describe(Shape shape, const Version& version) {
  fmt::print("Heads: {}, queries: {}, keys: {}, mask: {}\n", shape.heads, shape.queries, shape.keys,
             shape.is_causal ? "query i sees the keys 0 to i" : "none");
  const std::string scores = in_units(4.0 * score_count(shape));
  fmt::print("Memory: Q, K, V and O take {}. The scores {}\n",
             in_units(version.is_half ? bytes_of<__half>(shape) : bytes_of<float>(shape)),
             version.stores == Stores::nothing
                 ? fmt::format("would take {}, but {} never stores them", scores, version.name)
                 : "take " + scores);
}

std::vector<float> calculate(const Inputs<float>& inputs, const Version& version) {
  Result result = version.call(inputs);
  if (version.stores == Stores::one_head) {
    fmt::print("Calculated the weights with {} on {}, and the two products on the CPU\n",
               version.title(), device().name);
  } else {
    fmt::print("Calculated in {} with {} on {}, in {}{:.3f} ms: {:.3g} TFLOP/s\n",
               version.is_half ? "half" : "float", version.title(), device().name,
               device().is_simulator ? "an estimated " : "", result.ms,
               1e-9 * operation_count(inputs.shape) / result.ms);
  }
  return std::move(result.o);
}

/// A task is judged on the inputs that it got. The user is told the difference for the inputs that
/// they gave.
void check(const Problem& problem, const std::vector<float>& o, bool is_half) {
  Comparison comparison = is_half ? compare_with_reference(rounded<__half>(problem.inputs), o)
                                  : compare_with_reference(problem.inputs, o);
  if (!comparison.mistake.empty()) {
    throw std::runtime_error(comparison.mistake + ". Nothing was saved; " + driver::see_check());
  }
  if (is_half) {
    fmt::print("Q, K, V, the weights and O were rounded to half, which keeps about 3 digits\n");
    comparison = compare_with_reference(problem.inputs, o);
  }
  const auto [lowest, highest] = std::minmax_element(o.begin(), o.end());
  const float largest = std::max(std::abs(*lowest), std::abs(*highest));
  fmt::print(
      "O is ({}), with values of up to {:.3g}\n"
      "{} of its {} rows were checked against the CPU, and the largest difference is {:.2g}\n",
      fmt::join(problem.axes, ", "), largest, comparison.checked_rows,
      o.size() / problem.inputs.shape.head_size, comparison.largest_difference);
  if (comparison.largest_difference <= 0.01 * largest) return;
  driver::warn(
      fmt::format("rounding has changed O by more than 1%. The scores may be very large, or the "
                  "values very small{}",
                  is_half ? ". Leave out --task to use floats" : ""));
}

void draw(const Inputs<float>& inputs, const Version& version, const Options& options) {
  const Calculate o_of = [&](const Inputs<float>& one) { return version.call(one).o; };
  if (!options.picture.empty()) {
    const WeightMap map = map_weights(inputs, options.head, o_of, picture_side, picture_side);
    write_picture(options.picture, map);
    fmt::print(
        "Wrote {}: the weights of head {}, with queries down and keys across, {}x{} per cell. "
        "Yellow is the largest weight of a row\n",
        options.picture, options.head, map.queries_per_cell, map.keys_per_cell);
  } else if (options.files[0].empty()) {
    fmt::print("The weights of head {}, with queries down and keys across:\n{}", options.head,
               as_text(map_weights(inputs, options.head, o_of, 12, 48)));
  }
}

course::ExitCode run(const Options& options) {
  require_good(options);
  const Version version = choose(options.task);
  const Problem problem = get_problem(options, version);
  const Shape shape = problem.inputs.shape;
  refuse_if(options.head >= shape.heads,
            fmt::format("--head is {}, but the last head is {}", options.head, shape.heads - 1));
  fmt::print("{}", problem.description);
  describe(shape, version);
  // For a picture, one head is calculated up to 8 more times.
  const double repeats = options.picture.empty() ? 1 : 1 + 8.0 / shape.heads;
  driver::note_if_slow(repeats * operation_count(shape) / version.simulated_work_a_second,
                       "fewer tokens; Ctrl-C stops this run and damages no file");
  const std::vector<float> o = calculate(problem.inputs, version);
  check(problem, o, version.is_half);
  if (options.output.empty()) {
    fmt::print("To save O, add --output O.npy\n");
  } else {
    formats::write_array(options.output, problem.axes,
                         with_row_length(o, shape.head_size, problem.axes.back()));
    fmt::print("Wrote {}\n", options.output);
  }
  draw(problem.inputs, version, options);
  return course::exit_success;
}

}  // namespace
}  // namespace attention

driver::Program driver::program() {
  return {
      "attention",
      "Calculates O = softmax(Q K^T / sqrt(head size)) V, and checks it against the CPU. If you "
      "give no files, it runs an example.",
      attention::flags, attention::run};
}
