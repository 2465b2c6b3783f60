// Works out a determinant with the student's code, and checks it.

#include "app/comparison.hpp"
#include "app/options.hpp"
#include "app/reference.hpp"
#include "app/result.hpp"
#include "app/versions.hpp"

#include <driver/room.hpp>
#include <driver/started.hpp>
#include <formats/matrix.hpp>

#include <course/cpu_timer.hpp>
#include <course/device_info.hpp>
#include <course/exit_code.hpp>
#include <course/input_error.hpp>
#include <course/progress.hpp>

#include <fmt/format.h>

namespace determinant {
namespace {

using Verdict = Comparison::Verdict;

void warn(const std::string& text) {
  std::fflush(stdout);
  fmt::print(stderr, "determinant: warning: {}\n", text);
}

template <typename Real>
Matrix get_matrix(const Options& options, const course::DeviceInfo& device) {
  const auto room = [&](int n) {
    const std::size_t elements = n * n;
    support::require_room(
        {2 * elements * sizeof(double), (elements + 3 * scratch_size(n)) * sizeof(Real)},
        "a matrix of " + size_name(n), device);
  };
  if (!options.file.empty()) {
    formats::Matrix read =
        formats::read_matrix(options.file, {max_side, std::is_same_v<Real, float>, room});
    if (!read.note.empty()) fmt::print(stderr, "determinant: note: {}\n", read.note);
    return {read.n, std::move(read.values), read.format};
  }
  room(options.random + options.formula);
  return options.random > 0 ? random_matrix(options.random, options.seed)
                            : formula_matrix(options.formula);
}

/// Returns the version of `task`, or if that is empty the last one started that can take `n` rows.
template <typename Real>
Version<Real> version_for(const std::string& task, int n, const course::DeviceInfo& device) {
  const auto can_run = [&](const Version<Real>& version) {
    // Whatever a later version needs, the earlier one needs too, so there is no use in going on.
    for (const std::string& need : version.needs) support::require_started(need, "determinant");
    if (version.fits(n, device.multiprocessors)) return true;
    if (task.empty()) return false;
    throw course::InputError(
        fmt::format("on this device {} takes at most {} rows; leave out --task", task,
                    version.max_rows_a_multiprocessor * device.multiprocessors));
  };
  return support::choose_version(versions<Real>(), task, "determinant", can_run);
}

template <typename Real>
void warn_if_slow_to_simulate(int n, const Version<Real>& version) {
  const double seconds = operation_count(n) / version.simulated_operations_a_second;
  if (seconds < 20) return;
  warn(fmt::format("this can take {} or so on the simulator. A GPU is far quicker; Ctrl-C stops it",
                   course::rough_duration(seconds)));
}

/// Returns the comparison, unless it leaves no result to print.
template <typename Real>
std::optional<Comparison> check(const Matrix& matrix, const Determinant& result) {
  std::optional<Comparison> comparison;
  if (matrix.n <= max_checked_side) comparison = compare_with_reference<Real>(matrix, result);
  if (comparison ? comparison->verdict == Verdict::overflowing : has_overflowed(result)) {
    throw course::InputError(fmt::format(
        "the elimination overflowed: an element grew past the largest {}, from values up to {:g}. "
        "Scale the matrix down",
        type_name<Real>, largest_magnitude(matrix)));
  }
  if (comparison && comparison->verdict == Verdict::wrong) {
    throw std::runtime_error(comparison->text + "; `./course check determinant` says more");
  }
  return comparison;
}

template <typename Real>
void print_result(const Matrix& matrix, const Determinant& result) {
  const bool is_float = std::is_same_v<Real, float>;
  // A determinant of 1 that is a hair too small should not show as -0.000.
  const double shown = std::abs(result.log10_abs) < 5e-13 ? 0 : result.log10_abs;
  fmt::print("sign: {}\nlog10|det|: {:.{}f}\ndet: {}\n", result.sign, shown, is_float ? 6 : 12,
             value_text(result, is_float ? 4 : 10));
  if (result.sign == 0) {
    warn("the matrix is singular, or numerically singular: a column has no pivot");
  } else if (const double noise = noise_level<Real>(matrix); result.smallest_pivot <= noise) {
    warn(
        fmt::format("the matrix is numerically singular: a pivot of {:.3g} is within n * epsilon * "
                    "max|a| = {:.3g}, so the determinant may really be 0",
                    result.smallest_pivot, noise));
  }
}

template <typename Real>
void run(const Options& options) {
  const course::DeviceInfo device = course::device_info();
  const Matrix matrix = get_matrix<Real>(options, device);
  const Version<Real> version = version_for<Real>(options.task, matrix.n, device);
  fmt::print("{}: {}, {}\n", options.file.empty() ? "A matrix" : options.file, size_name(matrix.n),
             matrix.origin);
  std::fflush(stdout);
  if (device.is_simulator) warn_if_slow_to_simulate(matrix.n, version);

  const std::vector<Real> values = matrix.as<Real>();
  if (!device.is_simulator) version.work_out(values.data(), matrix.n);  // Loads the kernels.
  const course::CpuTimer timer;
  const Determinant result = version.work_out(values.data(), matrix.n);
  fmt::print(
      "Worked out in {} with {} on {}{}\n", type_name<Real>, version.name, device.name,
      device.is_simulator ? "" : fmt::format(", in {:.3f} ms with copies", timer.elapsed_ms()));
  std::fflush(stdout);

  const std::optional<Comparison> comparison = check<Real>(matrix, result);
  print_result<Real>(matrix, result);
  if (!comparison) {
    fmt::print("Not checked against the CPU, which would take too long\n");
  } else if (comparison->verdict == Verdict::right) {
    fmt::print("One CPU core agrees, in {:.3f} ms\n", comparison->cpu_ms);
  } else {
    warn("rounding errors alone change this matrix's determinant: " + comparison->text);
  }
}

}  // namespace
}  // namespace determinant

int main(int argc, char** argv) {
  try {
    const auto options = determinant::parse_options(argc, argv);
    if (options && options->precision == "float") determinant::run<float>(*options);
    if (options && options->precision == "double") determinant::run<double>(*options);
    return course::exit_success;
  } catch (...) {
    return course::report_exception("determinant");
  }
}
