// What the simulator counted, as a line of JSON for the course tool.
#include <nlohmann/json.hpp>

#include "runtime/runtime.hpp"

namespace sim {
namespace {

nlohmann::json counts_record(const CourseSimCounts& counts) {
  nlohmann::json record;
#define ADD_COUNT(name) record[#name] = counts.name;
  COURSE_SIM_COUNTS(ADD_COUNT)
#undef ADD_COUNT
  return record;
}

nlohmann::json kernel_record(const KernelCounts& kernel, Estimator& estimator) {
  nlohmann::json lines = nlohmann::json::array();
  for (const auto& [chain, counts] : kernel.lines) {
    if (counts.warp_instructions + counts.polling_instructions == 0) continue;
    lines.push_back({{"chain", chain}, {"counts", counts_record(counts)}});
  }
  nlohmann::json record{
      {"name", kernel.kernel->name}, {"launches", kernel.whole.launches}, {"lines", lines}};
  if (const Model* const model = estimator.running_model())
    model->add_profile(*kernel.kernel, record);
  return record;
}

}  // namespace

void report_counts(Runtime& state) {
  if (state.settings.report_file.empty()) return;
  nlohmann::json record{{"counts", counts_record(state.counts)},
                        {"kernels", nlohmann::json::array()}};
  for (const KernelCounts& kernel : state.counter.kernels()) {
    record["kernels"].push_back(kernel_record(kernel, state.estimator));
  }
  if (state.settings.model.profiles && state.estimator.is_running()) {
    record["card"] = state.estimator.card().name;
    record["multiprocessors"] = static_cast<unsigned>(state.estimator.card().multiprocessors);
  }
  state.reporter.append(record);
}

}  // namespace sim
