/// @file
/// A benchmark's results, and their JSON; docs/students/commands.md gives the format.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "system/files.hpp"
#include "system/json.hpp"

namespace course::tool {

/// One time, measured on a real GPU.
struct Timing {
  std::string name;
  std::string size;
  double milliseconds = 0;
  std::string role;                     ///< "baseline", "version", "example", "peer" or "limit".
  std::string task = {};                ///< The task that a version belongs to.
  double rate = 0;                      ///< The work done in a second, if the benchmark gives it,
  std::string unit = {};                ///< in such a unit as "GB/s".
  std::vector<std::string> needs = {};  ///< Other tasks that a version calls.
  double n = 0;  ///< The size as a number, if the row is a point on the curve of its name.

  bool is_point() const { return n > 0; }
};

struct Benchmark {
  std::string device;
  std::vector<Timing> rows;

  /// The longest time of the rows with `role` and the same size as `row`, or 0. Of several limits,
  /// the slowest is the one that binds.
  double milliseconds_of(const std::string& role, const Timing& row) const;

  /// The rows that are not points on a curve.
  Benchmark without_points() const;
};

/// What the simulator counted for one row of a recorded benchmark.
struct CountedRow {
  Timing recorded;
  std::string size = {};
  std::map<std::string, std::uint64_t> counts = {};  ///< Empty if it was not run, or failed.
  std::string remark = {};                           ///< Why there are no counts.
};

/// Throws an Error that names `origin` if `text` is not a benchmark.
Benchmark parse_benchmark(const std::string& text, const std::string& origin);

/// Where the lab in `folder` keeps its solution's times on a real card.
fs::path recorded_file(const fs::path& folder);

/// Reads that file. Throws an Error if there is none.
Benchmark read_recorded(const fs::path& folder);

/// Returns `document` as text in which each element of a member called `rows` has a line.
std::string json_by_rows(const Json& document, const std::string& rows);

/// Adds the folder of `answers` to the benchmark program's own JSON, whose rows may hold more.
std::string measured_json(const std::string& text, const std::string& answers);

}  // namespace course::tool
