// Multiplies two matrices with the student's code, checks the product, and saves it.

#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <driver/program.hpp>
#include <formats/array.hpp>

#include <course/benchmark.hpp>
#include <course/missing_library.hpp>

#include <fmt/ranges.h>

#include <cfloat>
#include <cmath>

namespace matmul {
namespace {

using driver::device, driver::refuse_if;
using Verdict = Comparison::Verdict;

template <typename Input>
constexpr bool is_half = std::is_same_v<Input, __half>;
template <typename Input>
constexpr const char* type_name = is_half<Input> ? "half" : "float";

struct Options {
  std::string a, b, output, task;
  Shape random{200, 300, 100};
  unsigned seed = 1;
  bool has_random = false, has_seed = false;
};

Shape to_shape(const std::string& text) {
  std::vector<int> sides;
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = text.find_first_of("xX,", start);
    const std::string side = text.substr(start, end - start);
    sides.push_back(driver::to_number("each size in --random", side, 1, max_side));
  }
  if (sides.size() == 1) return {sides[0], sides[0], sides[0]};
  refuse_if(sides.size() != 3, "--random takes one size, or three as in 200x300x100");
  return {sides[0], sides[1], sides[2]};
}

driver::Flags flags(Options& options) {
  driver::Flag random{"--random",
                      "Makes a random A of MxK and a random B of KxN. One number sets all three",
                      [&](const std::string& text) { options.random = to_shape(text); }, "MxNxK",
                      size_name(options.random)};
  driver::Flag seed = driver::number("--seed", options.seed, 0, UINT32_MAX,
                                     "Chooses the values of the random matrices");
  random.is_given = &options.has_random;
  seed.is_given = &options.has_seed;
  std::vector<std::string> tasks = driver::names_of(float_versions);
  for (const auto& version : half_versions) tasks.emplace_back(version.name);
  return {driver::file_name("A", options.a,
                            "A .npy file, a table such as CSV, or a Matrix Market file"),
          driver::file_name("B", options.b, "The same. It needs one row for each column of A"),
          driver::file_name("--output", options.output, "A .npy or .csv file for the product"),
          random,
          seed,
          driver::choice("--task", options.task, tasks,
                         "The task that does the work. The default is the last started task that "
                         "uses floats. wmma and mma round the inputs to half precision")};
}

std::string misfit(const formats::Shape& shape) {
  const bool is_matrix = shape.size() == 1 || shape.size() == 2;
  if (is_matrix && shape.front() <= max_side && shape.back() <= max_side) return "";
  return fmt::format("the array has the shape ({}), but {}", fmt::join(shape, ", "),
                     is_matrix ? fmt::format("the limit is {} per side", max_side)
                               : "a matrix has two axes, and a vector has one");
}

template <typename Input>
formats::Array read_factor(const std::string& path) {
  formats::Needs needs{std::size_t{max_side} * max_side, max_side};
  needs.misfit = misfit;
  needs.objection = [](double value) -> const char* {
    if (!std::isfinite(value)) return "is not a finite number. Replace it, for example with 0";
    if (std::abs(value) > FLT_MAX) return "is too large for a float. Scale the matrix down";
    if (!is_half<Input> || std::abs(value) <= 65504) return nullptr;
    return "is too large for half precision, which ends at 65504. Leave out --task to use floats";
  };
  formats::Array array = formats::read_array(path, needs);
  if (!array.note.empty()) driver::note(array.note);
  return array;
}

template <typename Input>
std::vector<Input> round_factor(const char* name, const std::string& path, formats::Array array) {
  auto [values, changed, tiny] = rounded<Input>(array.values);
  fmt::print("{}: {}, {}{}\n", name, path, fmt::join(array.shape, "x"),
             changed == 0 ? ""
                          : fmt::format(", rounded to {} (about {} digits)", type_name<Input>,
                                        is_half<Input> ? 3 : 7));
  if (tiny > 0) {
    driver::warn(
        fmt::format("{} of the {} values in {} are so small that they lose digits or "
                    "become 0 in {}. If they matter, scale the matrix up",
                    tiny, values.size(), path, type_name<Input>));
  }
  return std::move(values);
}

/// Also sets `axes` to the shape of the product. As in NumPy, a vector adds no axis to it.
template <typename Input>
Factors<Input> get_factors(const Options& options, formats::Shape& axes) {
  const auto require_memory = [](Shape shape) {
    driver::require_room({bytes_of<Input>(shape), bytes_of<Input>(shape)},
                         "a product of " + size_name(shape));
  };
  if (options.a.empty()) {
    const auto [m, n, k] = options.random;
    require_memory(options.random);
    fmt::print("A: {0}x{2}, B: {2}x{1}, random from -1 to 1, with seed {3}\n", m, n, k,
               options.seed);
    axes = {std::size_t(m), std::size_t(n)};
    return random_factors<Input>(options.random, options.seed);
  }
  formats::Array a = read_factor<Input>(options.a), b = read_factor<Input>(options.b);
  const std::size_t k = a.shape.back();
  refuse_if(
      k != b.shape.front(),
      fmt::format("the shapes do not fit: '{}' is {} and '{}' is {}. B needs one row for each "
                  "column of A",
                  options.a, fmt::join(a.shape, "x"), options.b, fmt::join(b.shape, "x")));
  const Shape shape{int(a.values.size() / k), int(b.values.size() / k), int(k)};
  require_memory(shape);
  axes.assign(a.shape.begin(), a.shape.end() - 1);
  axes.insert(axes.end(), b.shape.begin() + 1, b.shape.end());
  return {shape, round_factor<Input>("A", options.a, std::move(a)),
          round_factor<Input>("B", options.b, std::move(b))};
}

template <typename Input>
std::vector<float> multiply(const Factors<Input>& factors, Version<Input> version) {
  driver::note_if_slow(version.simulated_seconds(factors.shape),
                       "smaller matrices; Ctrl-C stops this run and damages no file");
  DeviceMatrices<Input> matrices{factors.shape};
  matrices.load(factors);
  // On a GPU, the first call also loads the kernel, so it is not timed.
  const bool is_real = !device().is_simulator;
  const double ms = course::median_ms([&] { matrices.multiply(version.call); }, 1, is_real ? 1 : 0);
  fmt::print("Multiplied in {} with {} on {}, in {}{:.3f} ms: {:.3g} TFLOP/s\n", type_name<Input>,
             version.title(), device().name, is_real ? "" : "an estimated ", ms,
             1e-9 * operation_count(factors.shape) / ms);
  return course::to_host(matrices.c);
}

void report(const Comparison& check, const std::vector<float>& c, Shape shape) {
  if (check.verdict == Verdict::wrong) {
    throw std::runtime_error(check.text + ". Nothing was saved; " + driver::see_check());
  }
  refuse_if(check.verdict == Verdict::overflowing,
            "a sum is too large for a float: " + check.text + ". Scale the matrices down");
  if (check.verdict == Verdict::underflowing) {
    driver::warn("a sum is too small for a float: " + check.text + ". Scale the matrices up");
  }
  fmt::print("C: {}x{}; {} of {} elements were checked against the CPU\n", shape.m, shape.n,
             check.checked, c.size());
  if (shape.m > 8 || shape.n > 6) return;
  for (auto row = c.begin(); row != c.end(); row += shape.n) {
    fmt::print("{:13.7g}\n", fmt::join(row, row + shape.n, " "));
  }
}

template <typename Input>
course::ExitCode run_with(Version<Input> version, const Options& options) {
  if (const std::string need = unmet_need(version.name); !need.empty()) {
    throw course::MissingLibrary(fmt::format(
        "{} needs {}, and this is a {}. To use the simulator, run `./course run matmul --on sim`",
        version.name, need, device().name));
  }
  formats::Shape axes;
  const Factors<Input> factors = get_factors<Input>(options, axes);
  const std::vector<float> c = multiply(factors, version);
  report(compare_with_reference(factors, c), c, factors.shape);
  if (options.output.empty()) {
    fmt::print("To save the product, add --output C.npy\n");
  } else {
    formats::write_array(options.output, axes, c);
    fmt::print("Wrote {}\n", options.output);
  }
  return course::exit_success;
}

course::ExitCode run(const Options& options) {
  refuse_if(!options.a.empty() && options.b.empty(), "give two files, A and B, or none");
  refuse_if(!options.a.empty() && (options.has_random || options.has_seed),
            "--random and --seed make random matrices, so do not give files with them");
  if (!options.output.empty())
    formats::require_array_output(options.output, {options.a, options.b});
  for (const auto& version : half_versions) {
    if (options.task != version.name) continue;
    auto versions = half_versions;
    if (driver::lack_of_hopper().empty()) versions.back().tuned = multiply_hopper;
    return run_with(driver::choose_version(versions, options.task), options);
  }
  return run_with(driver::choose_version(float_versions, options.task), options);
}

}  // namespace
}  // namespace matmul

driver::Program driver::program() {
  return {"matmul",
          "Calculates the product C = A B, and checks it against the CPU. If you give no files, it "
          "multiplies random matrices.",
          matmul::flags, matmul::run};
}
