// The benchmark behind `./course bench determinant`: the CPU against the GPU at many sizes, and
// then the challenge against cuSOLVER. All is in double.

#include "app/bench_peers.hpp"
#include "app/matrix.hpp"
#include "app/reference.hpp"
#include "app/result.hpp"
#include "app/versions.hpp"

#include <driver/benchmark_main.hpp>
#include <driver/started.hpp>

#include <course/benchmark.hpp>
#include <course/device_info.hpp>

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace determinant {
namespace {

using course::Role;
using Table = std::vector<course::BenchmarkRow>;

constexpr const char* cpu_name = "one CPU core";

void require_right(const char* name, int n, const Determinant& got, const Determinant& expected) {
  if (agree(got, expected, tolerance<double>)) return;
  throw std::runtime_error(fmt::format("for {}, {} gave {}, and not {}", size_name(n), name,
                                       describe(got), describe(expected)));
}

course::BenchmarkRow row_of(const char* name, int n, double ms, Role role) {
  return {name, size_name(n), ms, role, 1e-9 * operation_count(n), "GFLOP/s"};
}

/// What every version must do besides computing.
void allocate_and_copy(const Matrix& matrix) {
  const auto values = course::to_device(matrix.values);
  course::to_host(course::zeroed<Determinant>(1));
}

/// Times the whole job, from a matrix on the host to its determinant on the host.
void time_with_copies(int n, const std::vector<Version<double>>& ready, support::Request& request,
                      Table& table) {
  const Matrix matrix = random_matrix(n, 1);
  const auto measure = [&](const char* name, Role role, const std::function<void()>& work) {
    // On the simulator the host's clock would time the simulator itself, so events stand in for it.
    const double ms =
        request.is_on_gpu() ? support::host_median_ms(work) : request.median_ms(work, 1, 0);
    table.push_back(row_of(name, n, ms, role));
    table.back().n = n;
  };
  Determinant expected{};
  if (request.is_on_gpu()) {
    measure(cpu_name, Role::baseline,
            [&] { expected = reference::determinant_of(matrix.values, n); });
  }
  for (const Version<double>& version : ready) {
    if (!request.wants(version.name, size_name(n))) continue;
    if (!version.fits(n, course::multiprocessor_count())) continue;
    const auto work_out = [&] { return version.work_out(matrix.values.data(), n); };
    if (request.is_on_gpu()) require_right(version.name, n, work_out(), expected);
    measure(version.name, Role::version, work_out);
    table.back().needs = version.needs;
  }
  if (!request.is_on_gpu()) return;
  measure("copies alone", Role::limit, [&] { allocate_and_copy(matrix); });
  table.back().work = 0;
}

/// Times the elimination alone, of a matrix that is on the device. Returns false with no cuSOLVER.
bool time_beside_cusolver(int n, Table& table) {
  const std::unique_ptr<Peer> peer = make_cusolver_peer(n);
  if (!peer) return false;
  const auto original = course::to_device(random_matrix(n, 1).values);
  BlockedWork<double> work(n);
  double* const matrix = work.matrix().data();
  const auto restore = [&] {
    CUDA_CHECK(cudaMemcpy(matrix, original.data(), original.bytes(), cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());  // Or the host could queue launches while that runs.
  };
  const double peer_ms = course::median_ms_after(restore, [&] { peer->eliminate(matrix); });
  const Determinant expected = peer->result(matrix);

  const Version<double> blocked = versions<double>().back();
  if (support::is_started(blocked.name) && blocked.fits(n, course::multiprocessor_count())) {
    restore();
    require_right(blocked.name, n, reference::product_of(course::to_host(work.eliminate())),
                  expected);
    const double ms = course::median_ms_after(restore, [&] { work.eliminate(); });
    table.push_back(row_of(blocked.name, n, ms, Role::version));
  }
  table.push_back(row_of("cuSOLVER getrf", n, peer_ms, Role::peer));
  return true;
}

/// Estimates the challenge's row of time_beside_cusolver(). The simulator cannot run cuSOLVER, and
/// its one run needs no second matrix to start again from.
void estimate_elimination(int n, support::Request& request, Table& table) {
  const Version<double> blocked = versions<double>().back();
  if (!request.wants(blocked.name, size_name(n))) return;
  if (!blocked.fits(n, course::multiprocessor_count())) return;
  BlockedWork<double> work(n);
  // Zeros would skip the divisions. Each row is a window on the same values, one place further on.
  const std::vector<double> values = random_matrix(std::sqrt(2 * n) + 1, 1).values;
  for (int row = 0; row < n; ++row) {
    CUDA_CHECK(cudaMemcpy(work.matrix().data() + row * n, &values[row], n * sizeof(double),
                          cudaMemcpyHostToDevice));
  }
  const double ms = request.median_ms([&] { work.eliminate(); }, 1, 0);
  table.push_back(row_of(blocked.name, n, ms, Role::version));
}

Table time_all(support::Request& request) {
  std::vector<Version<double>> ready;
  for (const Version<double>& version : versions<double>()) {
    if (support::is_ready_to_time(version.name, version.needs)) ready.push_back(version);
  }
  Table table;
  {
    // While this lives, the driver keeps a pool for small allocations, as in any real program.
    const course::DeviceBuffer<char> resident(1);
    for (const int n : {10, 16, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 2048, 4096}) {
      if (request.wants(size_name(n))) time_with_copies(n, ready, request, table);
    }
  }
  for (const int n : {256, 1000, 3000, 8192}) {
    if (!request.is_on_gpu()) {
      estimate_elimination(n, request, table);
    } else if (!time_beside_cusolver(n, table)) {
      fmt::print(stderr, "cuSOLVER is not installed, so the comparison with it is left out\n");
      break;
    }
  }
  return table;
}

std::string run_once(const std::string& name) {
  const Matrix matrix = random_matrix(128, 1);
  const Determinant expected = reference::determinant_of(matrix.values, matrix.n);
  if (name == cpu_name) return size_name(matrix.n);
  for (const Version<double>& version : versions<double>()) {
    if (name != version.name) continue;
    require_right(version.name, matrix.n, version.work_out(matrix.values.data(), matrix.n),
                  expected);
    return size_name(matrix.n);
  }
  support::reject_row(name);
}

}  // namespace
}  // namespace determinant

int main(int argc, char** argv) {
  using determinant::run_once, determinant::time_all;
  return support::benchmark_main({"determinant_bench", run_once, time_all}, argc, argv);
}
