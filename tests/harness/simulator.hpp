/// @file
/// What a test can learn from the simulator. The same test runs on a GPU, where there is none.
#pragma once

#include <course_simulator.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace harness {

/// Returns whether the simulator is standing in for the GPU.
bool on_simulator();

/// Returns `inputs` on a GPU, and none on the simulator, where they would take too long.
template <typename Input>
std::vector<Input> gpu_only(std::initializer_list<Input> inputs) {
  return on_simulator() ? std::vector<Input>() : inputs;
}

/// Makes events on the simulator count work, so that no mark depends on its model of time.
void keep_counting_clock();

/// Returns how many faults the simulator has reported; on a GPU, 0.
std::uint64_t fault_count();

/// Has the simulator report any misused call that may be why the test has just failed.
void explain_failure();

/// Says that element `index` of an array from the device is wrong, so that a trace can open on the
/// thread that wrote it.
void point_at_wrong_value(const void* array, std::size_t size, std::size_t offset);
template <typename T>
void point_at_wrong_value(const std::vector<T>& array, std::size_t index) {
  point_at_wrong_value(array.data(), array.size() * sizeof(T), index * sizeof(T));
}

/// Makes the simulator refuse the next kernel launch. On a GPU it skips the rest of the test.
void refuse_next_launch();

/// Makes the simulator refuse the next copy. On a GPU it skips the rest of the test.
void refuse_next_copy();

/// Makes the simulator refuse the `nth` launch from now on, or none for 0. Returns whether an
/// earlier request was still waiting for its launch. On a GPU it skips the rest of the test.
bool refuse_launch(unsigned nth);

/// The same for copies.
bool refuse_copy(unsigned nth);

/// The same for calls of `cudaEventElapsedTime`.
bool refuse_timing(unsigned nth);

/// Returns why the latest launch failed; nothing if it ran, or on a GPU.
std::string launch_problem();

/// Makes a missing fence on the reader's side of a flag a fault. On a GPU it does nothing.
void require_reader_fences();

/// Makes one block of the next launch very slow, so that a wait which gives up is a fault. On a GPU
/// it does nothing.
void delay_next_launch();

/// Does the same for the next launch whose kernel waits. The block is slow to set a flag, and not
/// to make an ordinary store.
void delay_next_signal();

/// Makes `call`, and stops the first block that reads a flag after it has set one, until no other
/// block can go on. Returns how many blocks ended in that time. On a GPU it returns 0.
std::uint64_t count_overtaking_blocks(const std::function<void()>& call);

/// Makes `call` with no checks, on a device that holds hundreds of blocks at once. A delay is short
/// there. A grid of at least `long_grid` blocks runs only its first two blocks and its last two.
/// Returns false if the results mean nothing, because a launch was stopped or this is a GPU.
bool run_unchecked(const std::function<void()>& call, std::uint64_t long_grid = UINT64_MAX);

/// Returns whether this is a GPU with `bytes` of free memory, and a little to spare.
bool gpu_has_room(std::size_t bytes);

/// While it lives, the simulated device is smaller. On a GPU it skips the rest of the test.
class SmallDevice {
 public:
  /// A limit of 0 leaves that part of the device as it is.
  SmallDevice(unsigned multiprocessors, unsigned threads_per_block);
  SmallDevice(const SmallDevice&) = delete;
  SmallDevice& operator=(const SmallDevice&) = delete;
  ~SmallDevice();
};

/// While it lives, blocks and warps run in another order than before. A GPU chooses its own.
class OtherOrder {
 public:
  /// Changes the order.
  OtherOrder();
  OtherOrder(const OtherOrder&) = delete;
  OtherOrder& operator=(const OtherOrder&) = delete;
  ~OtherOrder();
};

/// An array of 4-byte elements that is too long for an `int` index, and takes no memory. While it
/// lives, only a few warps of each launch run, so no result means anything. On a GPU it skips the
/// rest of the test.
class HugeArray {
 public:
  /// `count` should be well over 2^`bits`. With 32 bits, an `unsigned` index is too short too.
  explicit HugeArray(std::size_t count, int bits = 31);
  HugeArray(const HugeArray&) = delete;
  HugeArray& operator=(const HugeArray&) = delete;
  ~HugeArray();

  /// Returns the device pointer to give the task.
  template <typename T>
  T* data() const {
    static_assert(sizeof(T) == 4);
    return static_cast<T*>(data_);
  }

  /// Fails if the kernels so far would not get past element 2^bits, or would leave the array.
  void expect_reached() const;

 private:
  void* data_;
  int bits_;
};

/// Fails if one block of the launches in `counts` moves more than 40% of the bytes. So it takes
/// three blocks that work to pass, however many are launched.
void expect_blocks_share_work(const CourseSimCounts& counts);

/// Measures what happens from its construction on.
class Meter {
 public:
  /// Measures the whole program.
  Meter();

  /// Measures the kernels called `name`, which has no namespace or template arguments.
  static Meter of_kernel(const std::string& name);

  /// Measures one line of device code, with what is inlined there; line 0 is the whole `file`.
  static Meter of_line(const std::string& file, unsigned line = 0);

  /// Returns the counts so far; on a GPU, zeros.
  CourseSimCounts read() const;

 private:
  explicit Meter(std::function<CourseSimCounts()> totals);

  std::function<CourseSimCounts()> totals_;
  CourseSimCounts start_;
};

}  // namespace harness
