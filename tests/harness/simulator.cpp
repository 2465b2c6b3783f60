#include "harness/simulator.hpp"

#include <dlfcn.h>

#include <stdexcept>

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

}  // namespace

bool on_simulator() { return FIND_IN_SIMULATOR(course_sim_counts) != nullptr; }

std::uint64_t fault_count() {
  const auto faults = FIND_IN_SIMULATOR(course_sim_faults);
  return faults != nullptr ? faults() : 0;
}

void explain_failure() {
  if (const auto explain = FIND_IN_SIMULATOR(course_sim_explain_failure)) explain();
}

void refuse_next_launch() {
  const auto refuse = FIND_IN_SIMULATOR(course_sim_refuse_next_launch);
  if (refuse == nullptr) throw std::logic_error("only the simulator can refuse a launch");
  refuse();
}

void refuse_next_copy() {
  const auto refuse = FIND_IN_SIMULATOR(course_sim_refuse_next_copy);
  if (refuse == nullptr) throw std::logic_error("only the simulator can refuse a copy");
  refuse();
}

std::string launch_problem() {
  const auto problem = FIND_IN_SIMULATOR(course_sim_launch_problem);
  return problem != nullptr ? problem() : "";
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
