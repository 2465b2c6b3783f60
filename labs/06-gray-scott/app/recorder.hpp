/// @file
/// The program's sink, which checks frames, saves them and shows progress.
#pragma once

#include "app/frame_writer.hpp"
#include "app/options.hpp"

#include <course/progress.hpp>

#include <optional>

namespace gray_scott {

/// Takes the frames of one run.
class Recorder : public FrameSink {
 public:
  /// Works out the first frame from `start` on the CPU, if that is quick and a fair test.
  /// @param options The run's, which must outlive this.
  /// @param start The first fields.
  /// @param writer Where frames go; null to discard them.
  Recorder(const Options& options, const HostFields& start, FrameWriter* writer);

  /// @throws course::InputError if the run has blown up, or the frame cannot be saved.
  /// @throws std::runtime_error if the frame is wrong.
  void take(const float* frame) override;

  /// Gives the frames their real name.
  /// @throws std::runtime_error if some never came.
  void finish();

  /// Returns the sum of the last frame.
  double last_sum() const { return last_sum_; }

  /// Returns whether the first frame is compared with the CPU's.
  bool checks_first_frame() const { return !expected_first_.empty(); }

  /// Returns a sentence on where the finished frames of an unfinished run are, or "" for none.
  std::string what_is_saved() const;

 private:
  void check_first(const float* frame) const;
  void check_bounded(const float* frame) const;

  const Options& options_;
  FrameWriter* writer_;
  std::vector<double> expected_first_;
  std::optional<course::Progress> progress_;
  int frames_ = 0;
  double last_sum_ = 0;
};

}  // namespace gray_scott
