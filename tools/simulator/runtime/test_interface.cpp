// What course_simulator.h offers to tests.
#include "runtime/runtime.hpp"

void course_sim_counts(CourseSimCounts* counts) {
  sim::exclusively([&](sim::Runtime& state) { *counts = state.counts; });
}

void course_sim_kernel_counts(const char* name, CourseSimCounts* counts) {
  sim::exclusively([&](sim::Runtime& state) { *counts = state.counter.of_kernel(name); });
}

void course_sim_line_counts(const char* file, uint32_t line, CourseSimCounts* counts) {
  sim::exclusively([&](sim::Runtime& state) { *counts = state.counter.of_line(file, line); });
}

uint64_t course_sim_faults() {
  return sim::exclusively([](sim::Runtime& state) {
    state.report_failed_calls(false);
    return state.reporter.faults();
  });
}

void course_sim_explain_failure() {
  sim::exclusively([](sim::Runtime& state) { state.report_failed_calls(true); });
}

void course_sim_refuse_next_launch() {
  sim::exclusively([](sim::Runtime& state) { state.refuses_next_launch = true; });
}

void course_sim_refuse_next_copy() {
  sim::exclusively([](sim::Runtime& state) { state.refuses_next_copy = true; });
}

const char* course_sim_launch_problem() {
  return sim::exclusively([](sim::Runtime& state) { return state.launch_problem.c_str(); });
}
