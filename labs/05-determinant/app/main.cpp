// Calculates a determinant with the student's code, and checks it.

#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <driver/program.hpp>
#include <formats/matrix.hpp>

namespace determinant {
namespace {

using driver::device, driver::warn;
using Verdict = Comparison::Verdict;

struct Options {
  std::string file, precision = "double", task;
  int random = 0, formula = 0;
  std::uint64_t seed = 1;
};

driver::Flags flags(Options& options) {
  return {driver::file_name("FILE", options.file,
                            "A Matrix Market file, or rows of numbers such as a CSV file"),
          driver::number("--random", options.random, 1, max_side,
                         "Makes a random matrix with this many rows"),
          driver::number("--formula", options.formula, 1, max_side,
                         "Makes a[i][j] = (j^3 i^2 + i^3 + j + 7) mod 10, with this many rows"),
          driver::number("--seed", options.seed, 0, UINT32_MAX,
                         "Chooses the values of the random matrix"),
          driver::choice("--precision", options.precision, {"double", "float"},
                         "The type that the device computes with"),
          driver::task(options.task, versions<double>())};
}

template <typename Real>
Matrix get_matrix(const Options& options) {
  const auto require_memory = [](int n) {
    const std::size_t elements = n * n, on_device = elements + 3 * scratch_size(n);
    driver::require_room({2 * elements * sizeof(double), on_device * sizeof(Real)},
                         "a matrix of " + size_name(n));
  };
  if (options.file.empty()) {
    const int n = std::max(options.random, options.formula);
    require_memory(n);
    return options.random > 0 ? random_matrix(n, options.seed) : formula_matrix(n);
  }
  auto read =
      formats::read_matrix(options.file, {max_side, std::is_same_v<Real, float>, require_memory});
  if (!read.note.empty()) driver::note(read.note);
  return {read.n, std::move(read.values), read.format};
}

/// Returns the version of `task`. If `task` is empty, returns the last started one that fits `n`.
template <typename Real>
Version<Real> version_for(const std::string& task, int n) {
  return driver::choose_version(versions<Real>(), task, [&](const Version<Real>& version) {
    // The earlier version needs these tasks too, so stop here if one of them is not started.
    for (const std::string& need : version.needs) driver::require_started(need);
    const int most = version.max_rows_per_multiprocessor * device().multiprocessors;
    driver::refuse_if(
        n > most && !task.empty(),
        fmt::format("on this device, {} accepts at most {} rows. Run again without --task", task,
                    most));
    return n <= most;
  });
}

template <typename Real>
void check_and_print(const Matrix& matrix, const Determinant& result) {
  std::optional<Comparison> check;
  if (matrix.n <= max_checked_side) check = compare_with_reference<Real>(matrix, result);
  if (check ? check->verdict == Verdict::overflowing : has_overflowed(result)) {
    throw course::InputError(
        fmt::format("the elimination overflowed: an element became too large for a {}. The matrix "
                    "has values up to {:g}, so scale it down",
                    type_name<Real>, largest_magnitude(matrix)));
  }
  if (check && check->verdict == Verdict::wrong) {
    throw std::runtime_error(check->text + "; " + driver::see_check());
  }

  const bool is_float = std::is_same_v<Real, float>;
  // A determinant of 1 that is slightly too small should not be printed as -0.000.
  const double shown = std::abs(result.log10_abs) < 5e-13 ? 0 : result.log10_abs;
  fmt::print("sign: {}\nlog10|det|: {:.{}f}\ndet: {}\n", result.sign, shown, is_float ? 6 : 12,
             value_text(result, is_float ? 4 : 10));
  if (result.sign == 0) {
    warn("the matrix is singular, or numerically singular: a pivot is 0");
  } else if (const double noise = noise_level<Real>(matrix); result.smallest_pivot <= noise) {
    warn(fmt::format(
        "the matrix is numerically singular: a pivot of {:.3g} is at most n * epsilon * "
        "max|a| = {:.3g}, so the determinant may really be 0",
        result.smallest_pivot, noise));
  }
  if (!check) {
    fmt::print("The result was not checked, because the CPU would take too long\n");
  } else if (check->verdict == Verdict::correct) {
    fmt::print("One CPU core got the same result, in {:.3f} ms\n", check->cpu_ms);
  } else {
    warn("rounding errors alone change this matrix's determinant: " + check->text);
  }
}

template <typename Real>
course::ExitCode run_in(const Options& options) {
  const bool is_real = !device().is_simulator;
  const Matrix matrix = get_matrix<Real>(options);
  const Version<Real> version = version_for<Real>(options.task, matrix.n);
  fmt::print("{}: {}, {}\n", options.file.empty() ? "Matrix" : options.file, size_name(matrix.n),
             matrix.origin);
  driver::note_if_slow(operation_count(matrix.n) / version.simulated_work_a_second,
                       "a smaller matrix; Ctrl-C stops this run");

  const std::vector<Real> values = matrix.as<Real>();
  if (is_real) version.call(values.data(), matrix.n);  // Loads the kernels.
  const course::CpuTimer timer;
  const Determinant result = version.call(values.data(), matrix.n);
  fmt::print("Calculated in {} with {} on {}{}\n", type_name<Real>, version.title(), device().name,
             is_real ? fmt::format(", in {:.3f} ms including the copies", timer.elapsed_ms()) : "");
  check_and_print<Real>(matrix, result);
  return course::exit_success;
}

course::ExitCode run(Options options) {
  const int sources = !options.file.empty() + (options.random > 0) + (options.formula > 0);
  driver::refuse_if(sources > 1, "give only one of FILE, --random and --formula");
  if (sources == 0) options.random = 100;
  return options.precision == "float" ? run_in<float>(options) : run_in<double>(options);
}

}  // namespace
}  // namespace determinant

driver::Program driver::program() {
  return {"determinant",
          "Calculates a determinant, and checks it against the CPU. If you give no matrix, it uses "
          "--random 100.",
          determinant::flags, determinant::run};
}
