// The benchmark that `./course bench determinant` runs. It compares the CPU with the GPU at many
// sizes, and then the challenge and its tuned version with cuSOLVER. Everything is in double
// precision.

#include "app/bench_peers.hpp"
#include "app/result.hpp"
#include "app/versions.hpp"

#include <driver/benchmark.hpp>

#include <optional>

namespace determinant {
namespace {

using driver::Purpose, driver::Role;

void require_correct(const Determinant& got, const Determinant& expected) {
  if (agree(got, expected, tolerance<double>)) return;
  throw driver::Wrong("gave " + describe(got) + ", expected " + describe(expected));
}

bool fits_blocked(int n) {
  return n <= max_rows_a_multiprocessor * driver::device().multiprocessors;
}

Determinant on_cpu(const double* matrix, int n) {
  return reference::determinant_of(std::vector(matrix, matrix + n * n), n);
}

/// The whole job, from a matrix on the host to its determinant on the host.
struct WithCopies : driver::Job<int, Determinant (*)(const double*, int)> {
  using Job::Job;

  double work(Role role) const override {
    return role == Role::limit ? 0 : 1e-9 * operation_count(size);
  }

  bool can_run() const override {
    if (version == on_cpu) return purpose == Purpose::measure;  // The CPU's time has no estimate.
    return version != by_blocks<double> || fits_blocked(size);
  }

  /// The CPU may take half a minute, so its timed run also provides the expected result.
  void launch() override {
    const Determinant result = version(values.data(), size);
    if (version == on_cpu) expected = result;
  }

  void check() override {
    if (version == on_cpu) return;
    require_correct(version(values.data(), size),
                    expected ? *expected : on_cpu(values.data(), size));
  }

  /// Times the allocations and copies that every version needs.
  double copies_ms() {
    return driver::host_median_ms([&] {
      const auto copy = course::to_device(values);
      course::to_host(course::zeroed<Determinant>(1));
    });
  }

  std::vector<double> values = random_matrix(size, 1).values;
  std::optional<Determinant> expected;
  // While this buffer exists, CUDA keeps a pool for small allocations, as in any real program.
  course::DeviceBuffer<char> resident{1};
};

/// The elimination alone, of a matrix that is on the device.
struct OnDevice : driver::Job<int, void (OnDevice::*)()> {
  OnDevice(int n, Purpose why) : Job(n, why) {
    if (why != Purpose::estimate) {
      if (why == Purpose::measure && make_cusolver) peer = make_cusolver(n);
      original = course::to_device(random_matrix(n, 1).values);
      return;
    }
    // An estimate runs only once, so it needs no second copy of the matrix. The matrix must not be
    // all zeros, which would skip the divisions. Row i is taken from `values`, starting at index i.
    const std::vector<double> values = random_matrix(std::sqrt(2 * n) + 1, 1).values;
    for (int row = 0; row < n; ++row) {
      CUDA_CHECK(
          cudaMemcpy(matrix + row * n, &values[row], n * sizeof(double), cudaMemcpyHostToDevice));
    }
  }

  void by_task() { blocked.eliminate(eliminate_blocked); }
  void by_tuned() { blocked.eliminate(eliminate_tuned<double>); }
  void by_peer() { peer->eliminate(matrix); }
  void launch() override { (this->*version)(); }
  double work(Role /*role*/) const override { return 1e-9 * operation_count(size); }

  bool can_run() const override {
    if (purpose == Purpose::measure && !peer) return false;  // The CPU is too slow to check these.
    return version == &OnDevice::by_peer || fits_blocked(size);
  }

  void prepare() override {
    if (purpose == Purpose::estimate) return;
    CUDA_CHECK(cudaMemcpy(matrix, original.data(), original.bytes(), cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());  // The timed launches must not be queued early.
  }

  Determinant expected_result() {
    if (!peer) return on_cpu(course::to_host(original).data(), size);
    prepare();
    by_peer();
    return peer->result(matrix);
  }

  void check() override {
    if (version == &OnDevice::by_peer) return;
    const Determinant expected = expected_result();
    prepare();
    launch();
    require_correct(reference::product_of(course::to_host(blocked.pivots)), expected);
  }

  std::unique_ptr<Peer> peer;
  course::DeviceBuffer<double> original;
  BlockedWork<double> blocked{size};
  double* matrix = blocked.matrix.data();
};

}  // namespace
}  // namespace determinant

driver::Benchmark driver::benchmark() {
  using namespace determinant;
  constexpr Method whole_job{25, 0, Clock::host};
  Table<WithCopies> sweep;
  sweep.name_of = size_name;
  sweep.sizes = {10, 16, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 2048, 4096};
  sweep.counted_size = 128;
  sweep.place_on_curve = [](int n) { return n; };
  sweep.unit = "GFLOP/s";
  sweep.rows = {{"one CPU core", Role::baseline, on_cpu, whole_job}};
  for (const auto& version : versions<double>()) {
    sweep.rows.emplace_back(version.name, Role::version, version.call, whole_job, "",
                            version.needs);
  }
  sweep.rows.emplace_back("copies alone", &WithCopies::copies_ms);

  Table<OnDevice> eliminations;
  eliminations.name_of = size_name;
  eliminations.sizes = {256, 1000, 3000, 8192};
  eliminations.counted_size = 128;
  eliminations.unit = "GFLOP/s";
  eliminations.rows = {
      {"blocked", Role::version, &OnDevice::by_task, {5, 1, Clock::device, false}},
      {"tuned", Role::example, has_tuned ? &OnDevice::by_tuned : nullptr},
      {"cuSOLVER getrf", Role::peer, make_cusolver ? &OnDevice::by_peer : nullptr}};
  // The simulator would run the code for 7.5, which has no clusters and no tensor cores.
  eliminations.rows[1].unmet_need = device().is_simulator ? "a GPU" : "";
  return {"determinant", {sweep, eliminations}};
}
