#include "harness/simulator.hpp"

#include <dlfcn.h>

#include <stdexcept>

/// The simulator's function `name`, with its declared type, or null on a GPU.
#define FIND_IN_SIMULATOR(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_DEFAULT, #name))

namespace harness {
namespace {

CourseSimCounts totals() {
  CourseSimCounts counts{};
  if (const auto read = FIND_IN_SIMULATOR(course_sim_counts)) read(&counts);
  return counts;
}

}  // namespace

bool on_simulator() { return FIND_IN_SIMULATOR(course_sim_counts) != nullptr; }

std::uint64_t fault_count() {
  const auto faults = FIND_IN_SIMULATOR(course_sim_faults);
  return faults != nullptr ? faults() : 0;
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

Meter::Meter() : start_(totals()) {}

CourseSimCounts Meter::read() const {
  CourseSimCounts counts = totals();
#define SUBTRACT_START(name) counts.name -= start_.name;
  COURSE_SIM_COUNTS(SUBTRACT_START)
#undef SUBTRACT_START
  return counts;
}

}  // namespace harness
