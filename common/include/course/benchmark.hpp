/// @file
/// Timing device work fairly, and reporting it in the form that the course tool reads.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace course {

/// Returns the median time, in milliseconds by device events, of `runs` calls of `launch`, which
/// queues work in the default stream. `warm_up_runs` untimed calls come first: they load the
/// kernel and wake the card up.
/// @throws std::invalid_argument if `runs` is less than 1.
float median_ms(const std::function<void()>& launch, int runs = 25, int warm_up_runs = 3);

/// Is median_ms() for work that uses up its input. `prepare` runs before each launch, and is not
/// timed.
float median_ms_after(const std::function<void()>& prepare, const std::function<void()>& launch,
                      int runs = 25, int warm_up_runs = 3);

/// Why a row is in a benchmark.
enum class Role {
  baseline,  ///< The frozen kernel that speed-ups are measured against.
  version,   ///< A student's task.
  peer,      ///< A library that does the same job.
  limit,     ///< The time that the hardware alone would need.
  example,   ///< A frozen kernel that shows how not to do it.
};

/// One measurement.
struct BenchmarkRow {
  std::string name;       ///< What ran. For a Role::version, usually the name of its task.
  std::string size;       ///< On how much data, such as "8192x8192".
  double ms;              ///< How long it took, in milliseconds.
  Role role;              ///< Why it is listed.
  double work = 0;        ///< Optional: how much was done in that time, such as gigabytes moved.
  std::string unit = {};  ///< The unit of `work` a second, such as "GB/s".
  std::string task = {};  ///< The task of a Role::version, if that is not its name.
  std::vector<std::string> needs = {};  ///< Other tasks that it calls, beyond that task's `needs`.
  double n = 0;  ///< Optional: `size` as a number, which makes the row a point on its name's curve.
};

/// Returns `rows`, measured on the device named `device`, as a JSON document.
/// @throws std::invalid_argument if a time is not finite, which JSON cannot express.
std::string benchmark_json(const std::string& device, const std::vector<BenchmarkRow>& rows);

}  // namespace course
