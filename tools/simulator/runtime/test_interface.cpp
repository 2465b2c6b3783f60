// What course_simulator.h offers to tests.
#include "runtime/runtime.hpp"

using sim::exclusively, sim::Runtime;

void course_sim_counts(CourseSimCounts* counts) {
  exclusively([&](Runtime& state) { *counts = state.counts; });
}

void course_sim_kernel_counts(const char* name, CourseSimCounts* counts) {
  exclusively([&](Runtime& state) { *counts = state.counter.of_kernel(name); });
}

void course_sim_line_counts(const char* file, uint32_t line, CourseSimCounts* counts) {
  exclusively([&](Runtime& state) { *counts = state.counter.of_line(file, line); });
}

uint64_t course_sim_faults() {
  return exclusively([](Runtime& state) {
    state.report_failed_calls(false);
    return state.reporter.faults();
  });
}

void course_sim_explain_failure() {
  exclusively([](Runtime& state) { state.report_failed_calls(true); });
}

void course_sim_wrong_value(const void* array, uint64_t size, uint64_t offset) {
  exclusively([&](Runtime& state) {
    if (state.tracer)
      state.tracer->on_wrong_value({static_cast<const std::byte*>(array), size}, offset);
  });
}

uint32_t course_sim_refuse_launch(uint32_t nth) {
  return exclusively(
      [&](Runtime& state) { return std::exchange(state.launches_to_refusal.left, nth); });
}

uint32_t course_sim_refuse_copy(uint32_t nth) {
  return exclusively(
      [&](Runtime& state) { return std::exchange(state.copies_to_refusal.left, nth); });
}

uint32_t course_sim_refuse_timing(uint32_t nth) {
  return exclusively(
      [&](Runtime& state) { return std::exchange(state.timings_to_refusal.left, nth); });
}

void course_sim_limit_device(uint32_t multiprocessors, uint32_t threads_per_block) {
  const auto limited = [](unsigned usual, unsigned limit) {
    return limit == 0 ? usual : std::min(usual, limit);
  };
  exclusively([&](Runtime& state) {
    sim::DeviceSettings& settings = state.device_settings;
    settings.multiprocessors = limited(sim::device::multiprocessors, multiprocessors);
    settings.threads_per_block = limited(sim::device::threads_per_block, threads_per_block);
  });
}

void course_sim_keep_counting_clock() {
  exclusively([](Runtime& state) { state.estimator.keep_counting_clock(); });
}

void course_sim_reverse_order() {
  exclusively([](Runtime& state) { state.reverses_order = !state.reverses_order; });
}

void course_sim_require_reader_fences() {
  exclusively([](Runtime& state) { state.requires_reader_fences = true; });
}

void course_sim_delay_next_launch() {
  exclusively([](Runtime& state) { state.next_straggler = sim::Straggler::at_store; });
}

void course_sim_delay_next_signal() {
  exclusively([](Runtime& state) { state.next_straggler = sim::Straggler::at_signal; });
}

void course_sim_delay_after_signal() {
  exclusively([](Runtime& state) { state.next_straggler = sim::Straggler::after_signal; });
}

uint64_t course_sim_end_delay() {
  return exclusively([](Runtime& state) {
    state.next_straggler = sim::Straggler::none;
    return std::exchange(state.overtaking_blocks, 0);
  });
}

void* course_sim_begin_survey(uint64_t size, uint64_t goal) {
  exclusively([&](Runtime& state) { state.survey.emplace(size, goal); });
  return reinterpret_cast<void*>(sim::Survey::start);
}

uint32_t course_sim_end_survey() {
  return exclusively([](Runtime& state) {
    const std::optional<sim::Survey> survey = std::exchange(state.survey, std::nullopt);
    if (survey) survey->restore_variables();
    return survey && survey->has_fallen_short() ? 1U : 0U;
  });
}

void course_sim_begin_unchecked(uint64_t long_grid) {
  exclusively([&](Runtime& state) { state.unchecked.emplace(long_grid); });
}

uint32_t course_sim_end_unchecked() {
  return exclusively([](Runtime& state) {
    const std::optional<sim::UncheckedRun> run = std::exchange(state.unchecked, std::nullopt);
    return run && run->has_finished() ? 1U : 0U;
  });
}

const char* course_sim_launch_problem() {
  return exclusively([](Runtime& state) { return state.launch_problem.c_str(); });
}
