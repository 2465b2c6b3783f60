/// @file
/// All that a lab's bench.cpp needs. It defines a Job, and benchmark(), which returns tables of
/// sizes and rows. The driver has the `main` that skips, checks, counts, times and estimates them.
#pragma once

#include <driver/device.hpp>
#include <driver/versions.hpp>

#include <course/benchmark.hpp>
#include <course/transfers.hpp>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace driver {

using course::Role;

/// Whether the lab's solutions are here, and with them any baseline that would give a task away.
#ifdef COURSE_HAS_BASELINES
constexpr bool has_baselines = true;
#else
constexpr bool has_baselines = false;
#endif

/// Why a job is made.
enum class Purpose {
  count,     ///< For one check() on the simulator, at a small size, whose work is counted.
  measure,   ///< On a GPU, where each row in turn gets a check() and then its timed launches.
  estimate,  ///< For one row's launches on the simulator. Only a sample of the blocks runs, so the
             ///< results are wrong, and there is no check().
};

/// What a check throws. Its text goes after the row's name, as in "left pixels unwritten".
class Wrong : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What the driver asks of a Job, always for the row whose turn it is.
class AnyJob {
 public:
  /// Throws course::InputError unless `room` is free. An estimate needs only the device's part.
  AnyJob(Purpose why, const Room& room);
  virtual ~AnyJob() = default;

  /// Does the work that is timed, in the default stream.
  virtual void launch() = 0;
  /// Does the work once, and throws Wrong unless the result is right: a wrong answer has no speed.
  virtual void check() = 0;

  /// Runs before each launch(), and is not timed.
  virtual void prepare() {}
  /// Returns false to leave the row out at this size.
  virtual bool can_run() const { return true; }
  /// Returns what the time of a launch() is multiplied by, if that does more or less than the job.
  virtual double scale() const { return 1; }
  /// Returns the job's work, in what Table::unit counts a second; 0 if the row has no such rate.
  virtual double work(Role /*role*/) const { return 0; }

  const Purpose purpose;  ///< Why it was made.
};

/// The data of one size, which the rows of a table share. A lab derives its own from this.
template <typename SizeType, typename VersionType>
struct Job : AnyJob {
  using Size = SizeType;        ///< What says how large a job is.
  using Version = VersionType;  ///< A pointer to what tells the rows apart, usually a function.

  /// The driver gives the first two arguments. A job may add the `room` that it will allocate.
  Job(const Size& how_large, Purpose why, const Room& room = {})
      : AnyJob(why, room), size(how_large) {}

  const Size size;            ///< How large it is.
  Version version = nullptr;  ///< That of the row whose turn it is.
};

/// What times a row on a GPU. An estimate always reads the events of the simulator's model.
enum class Clock {
  device,  ///< Events.
  host,    ///< host_median_ms(), which has its own number of runs.
};

/// How a row is timed. An estimate is the same every time, so it makes one timed run.
struct Method {
  int runs = 25;                           ///< The time is the median of so many.
  int warm_up_runs = 3;                    ///< These come first, and are not timed.
  Clock clock = Clock::device;             ///< What times them.
  bool warms_estimate = warm_up_runs > 0;  ///< Whether one run warms an estimate's caches.
};

/// For what takes long enough to need no more warming up than its check gave it.
inline constexpr Method three_runs{3, 0};

/// A Row, whatever its job.
struct AnyRow {
  course::BenchmarkRow label;                    ///< Its name, role and tasks.
  Method method = {};                            ///< How it is timed.
  std::function<void(AnyJob&)> choose = {};      ///< Sets Job::version; empty if that is null.
  std::function<double(AnyJob&)> limit_ms = {};  ///< The time of a Role::limit.
};

/// One line of a table. Peers and limits run only on a GPU.
template <typename LabJob>
struct Row : AnyRow {
  /// Makes a row that the job checks and launches.
  /// @param name What the results call it.
  /// @param role Why it is listed.
  /// @param version Null for a peer that is not installed, or a baseline that needs the solutions.
  /// @param how How it is timed.
  /// @param task The task of a Role::version, if that is not `name`.
  /// @param needs Other tasks that it calls. The row is left out until all are started.
  Row(const char* name, Role role, typename LabJob::Version version, Method how = {},
      const char* task = "", const std::vector<std::string>& needs = {})
      : AnyRow{{name, "", 0, role, 0, "", task, needs}, how} {
    if (version == nullptr) return;
    choose = [version](AnyJob& job) { static_cast<LabJob&>(job).version = version; };
  }

  /// Makes a Role::limit, whose milliseconds a function of the job gives.
  Row(const char* name, double (LabJob::*ms)()) : AnyRow{{name, "", 0, Role::limit}} {
    limit_ms = [ms](AnyJob& job) { return (static_cast<LabJob&>(job).*ms)(); };
  }
};

/// Rows that do the same job, each at every size.
template <typename LabJob>
struct Table {
  using Size = typename LabJob::Size;  ///< The job's.

  std::function<std::string(const Size&)> name_of;  ///< Names a size, such as "8192x8192".
  std::vector<Size> sizes;                          ///< The sizes that are timed.
  Size counted_size{};            ///< One that the simulator runs in a second or so.
  std::string counted_name;       ///< Optional: what that is called, in place of `name_of` it.
  std::vector<Row<LabJob>> rows;  ///< A name that an earlier table has is counted there.
  std::string unit;               ///< Optional: of AnyJob::work() a second, such as "GB/s".
  /// Optional: a size as a number, which makes each row a point on the curve of its name.
  std::function<double(const Size&)> place_on_curve;
};

/// A Table, whatever its job.
struct AnyTable {
  /// One of its sizes.
  struct Size {
    std::string name;                                          ///< For the results.
    double n;                                                  ///< Its place on a curve, or 0.
    std::function<std::unique_ptr<AnyJob>(Purpose)> make_job;  ///< Makes its data.
  };

  /// Takes all that `table` declares.
  template <typename LabJob>
  AnyTable(const Table<LabJob>& table)
      : rows(table.rows.begin(), table.rows.end()), unit(table.unit) {
    // The table is a parameter, since capturing it draws a warning with nvcc 12.
    const auto size_of = [](const Table<LabJob>& from, const typename LabJob::Size& size) -> Size {
      return {from.name_of(size), from.place_on_curve ? from.place_on_curve(size) : 0,
              [size](Purpose purpose) { return std::make_unique<LabJob>(size, purpose); }};
    };
    for (const auto& size : table.sizes) sizes.push_back(size_of(table, size));
    counted_size = size_of(table, table.counted_size);
    if (!table.counted_name.empty()) counted_size.name = table.counted_name;
  }

  std::vector<Size> sizes;   ///< As Table::sizes.
  Size counted_size;         ///< As Table::counted_size.
  std::vector<AnyRow> rows;  ///< As Table::rows.
  std::string unit;          ///< As Table::unit.
};

/// A lab's benchmark.
struct Benchmark {
  const char* name;              ///< The lab's short name, such as "julia".
  std::vector<AnyTable> tables;  ///< In the order of the results.
};

/// Returns the benchmark. Each lab defines this, in app/bench.cpp or app/bench.cu.
Benchmark benchmark();

/// Returns `count` values from `low` to `high`, which are the same at every call.
std::vector<float> random_values(std::size_t count, float low, float high);

/// Is course::median_ms() by the host's clock, for `work` that is done when it returns. It takes 25
/// runs, or as many as start in a second.
double host_median_ms(const std::function<void()>& work);

/// Returns how many fused multiply-adds on floats the card does in a millisecond, for a limit.
double multiply_adds_a_millisecond();

/// Returns how many bytes a large copy within the card moves in a millisecond, for a limit. Each
/// byte counts twice: once read and once written.
double bytes_a_millisecond();

}  // namespace driver
