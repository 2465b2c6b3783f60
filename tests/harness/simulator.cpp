#include "harness/simulator.hpp"

#include "harness/verdict.hpp"

#include <course/cuda_check.hpp>

#include <dlfcn.h>

/// The simulator's function `name`, with its declared type, or null on a GPU.
#define FIND_IN_SIMULATOR(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_DEFAULT, #name))

namespace harness {
namespace {

template <typename Read, typename... Subject>
CourseSimCounts counts_from(Read read, Subject... subject) {
  CourseSimCounts counts{};
  if (read != nullptr) read(subject..., &counts);
  return counts;
}

template <typename Function>
Function required(Function function) {
  if (function == nullptr) skip("The rest of this test needs the simulator.");
  return function;
}

void reverse_order() {
  if (const auto reverse = FIND_IN_SIMULATOR(course_sim_reverse_order)) reverse();
}

}  // namespace

bool on_simulator() { return FIND_IN_SIMULATOR(course_sim_counts) != nullptr; }

void keep_counting_clock() {
  if (const auto keep = FIND_IN_SIMULATOR(course_sim_keep_counting_clock)) keep();
}

std::uint64_t fault_count() {
  const auto faults = FIND_IN_SIMULATOR(course_sim_faults);
  return faults != nullptr ? faults() : 0;
}

void point_at_wrong_value(const void* array, std::size_t size, std::size_t offset) {
  if (const auto point = FIND_IN_SIMULATOR(course_sim_wrong_value)) point(array, size, offset);
}

void explain_failure() {
  if (const auto explain = FIND_IN_SIMULATOR(course_sim_explain_failure)) explain();
}

void refuse_next_launch() { refuse_launch(1); }

void refuse_next_copy() { refuse_copy(1); }

bool refuse_launch(unsigned nth) {
  return required(FIND_IN_SIMULATOR(course_sim_refuse_launch))(nth) != 0;
}

bool refuse_copy(unsigned nth) {
  return required(FIND_IN_SIMULATOR(course_sim_refuse_copy))(nth) != 0;
}

bool refuse_timing(unsigned nth) {
  return required(FIND_IN_SIMULATOR(course_sim_refuse_timing))(nth) != 0;
}

void require_reader_fences() {
  if (const auto require = FIND_IN_SIMULATOR(course_sim_require_reader_fences)) require();
}

void delay_next_launch() {
  if (const auto delay = FIND_IN_SIMULATOR(course_sim_delay_next_launch)) delay();
}

void delay_next_signal() {
  if (const auto delay = FIND_IN_SIMULATOR(course_sim_delay_next_signal)) delay();
}

std::uint64_t count_overtaking_blocks(const std::function<void()>& call) {
  const auto end_delay = FIND_IN_SIMULATOR(course_sim_end_delay);
  if (end_delay != nullptr) end_delay();
  if (const auto delay = FIND_IN_SIMULATOR(course_sim_delay_after_signal)) delay();
  call();
  return end_delay != nullptr ? end_delay() : 0;
}

bool run_unchecked(const std::function<void()>& call, std::uint64_t long_grid) {
  if (!on_simulator()) return false;
  FIND_IN_SIMULATOR(course_sim_begin_unchecked)(long_grid);
  const auto end = FIND_IN_SIMULATOR(course_sim_end_unchecked);
  try {
    call();
  } catch (...) {
    end();
    throw;
  }
  return end() != 0;
}

bool gpu_has_room(std::size_t bytes) {
  std::size_t free = 0;
  std::size_t total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return !on_simulator() && free > bytes + bytes / 8;
}

SmallDevice::SmallDevice(unsigned multiprocessors, unsigned threads_per_block) {
  required(FIND_IN_SIMULATOR(course_sim_limit_device))(multiprocessors, threads_per_block);
}

SmallDevice::~SmallDevice() { FIND_IN_SIMULATOR(course_sim_limit_device)(0, 0); }

HugeArray::HugeArray(std::size_t count, int bits) : bits_(bits) {
  constexpr std::uint64_t element_size = 4;
  const std::uint64_t past_any_int = (std::uint64_t{1} << bits) + (1 << 20);
  data_ = required(FIND_IN_SIMULATOR(course_sim_begin_survey))(count * element_size,
                                                               past_any_int * element_size);
}

HugeArray::~HugeArray() { FIND_IN_SIMULATOR(course_sim_end_survey)(); }

void HugeArray::expect_reached() const {
  expect_on_simulator(FIND_IN_SIMULATOR(course_sim_end_survey)() == 0,
                      "your kernel does not reach the elements past 2^" + std::to_string(bits_) +
                          (bits_ < 32 ? "\nAn int overflows there. "
                                      : "\nAn int or an unsigned overflows before that. ") +
                          "Keep every count and index in a std::size_t.");
}

OtherOrder::OtherOrder() { reverse_order(); }

OtherOrder::~OtherOrder() { reverse_order(); }

std::string launch_problem() {
  const auto problem = FIND_IN_SIMULATOR(course_sim_launch_problem);
  return problem != nullptr ? problem() : "";
}

void expect_blocks_share_work(const CourseSimCounts& counts) {
  expect_at_most("percent of the bytes moved by the busiest block",
                 100.0 * static_cast<double>(counts.busiest_block_bytes) /
                     static_cast<double>(counts.loaded_bytes + counts.stored_bytes),
                 40,
                 "A block runs on only one of the GPU's multiprocessors (SMs). Give every block a "
                 "share of the work.");
}

Meter::Meter(std::function<CourseSimCounts()> totals)
    : totals_(std::move(totals)), start_(totals_()) {}

Meter::Meter() : Meter([] { return counts_from(FIND_IN_SIMULATOR(course_sim_counts)); }) {}

Meter Meter::of_kernel(const std::string& name) {
  return Meter(
      [=] { return counts_from(FIND_IN_SIMULATOR(course_sim_kernel_counts), name.c_str()); });
}

Meter Meter::of_line(const std::string& file, unsigned line) {
  return Meter(
      [=] { return counts_from(FIND_IN_SIMULATOR(course_sim_line_counts), file.c_str(), line); });
}

CourseSimCounts Meter::read() const {
  CourseSimCounts counts = totals_();
#define SUBTRACT_START(name) counts.name -= start_.name;
  COURSE_SIM_COUNTS(SUBTRACT_START)
#undef SUBTRACT_START
  return counts;
}

}  // namespace harness
