/// @file
/// What the course tool has asked a benchmark for. With it, one function serves both to time the
/// rows on a GPU and to estimate them on the simulator.
#pragma once

#include <functional>
#include <string>
#include <utility>

namespace support {

/// Says which rows are wanted, and times them in the way that suits the device.
class Request {
 public:
  /// What is asked for.
  enum class Kind {
    measure,   ///< Every row's time, on a GPU.
    estimate,  ///< One row's time, on the simulator.
    list,      ///< Every row's name and size, on the simulator. No timed work is run.
  };

  /// Only Kind::estimate has a row, which is the one called `name` at `size`.
  explicit Request(Kind kind, std::string name = {}, std::string size = {})
      : kind_(kind), name_(std::move(name)), size_(std::move(size)) {}

  /// Returns whether this is a GPU. The simulator runs only a sample of each launch's blocks here,
  /// so its results are wrong and must not be checked. `run_once` has checked the version by then.
  bool is_on_gpu() const { return kind_ == Kind::measure; }

  /// Returns whether any row of `size` is wanted, and so whether its data is worth making.
  bool wants(const std::string& size) const { return kind_ != Kind::estimate || size == size_; }

  /// Returns whether the row called `name` is wanted at `size`.
  bool wants(const std::string& name, const std::string& size) const {
    return kind_ != Kind::estimate || (name == name_ && size == size_);
  }

  /// Is the same for a row whose one size depends on the card, and so may not be the recorded one.
  bool wants_at_any_size(const std::string& name) const {
    return kind_ != Kind::estimate || name == name_;
  }

  /// Is course::median_ms() on a GPU. An estimate is the same every time, so the simulator makes
  /// one timed run, after at most one run that warms the caches.
  float median_ms(const std::function<void()>& launch, int runs = 25, int warm_up_runs = 3);

  /// Is the same for course::median_ms_after().
  float median_ms_after(const std::function<void()>& prepare, const std::function<void()>& launch,
                        int runs = 25, int warm_up_runs = 3);

  /// Returns the estimated time of all runs so far, with those that warmed up. The tool compares it
  /// with the time of the kernels, to see whether launches or copies take longer than they do.
  double elapsed_ms() const { return elapsed_ms_; }

 private:
  Kind kind_;
  std::string name_;
  std::string size_;
  double elapsed_ms_ = 0;
};

}  // namespace support
