#include "runtime/counts_report.hpp"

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

nlohmann::json line_record(const LineCounts& line) {
  nlohmann::json chain = nlohmann::json::array();
  for (const SourceLine& where : line.lines) {
    chain.push_back({{"file", where.file}, {"line", where.line}});
  }
  return {{"chain", chain}, {"counts", counts_record(line.counts)}};
}

nlohmann::json kernel_record(const KernelCounts& kernel) {
  nlohmann::json lines = nlohmann::json::array();
  for (const LineCounts& line : kernel.lines) {
    const bool has_run = line.counts.warp_instructions + line.counts.polling_instructions > 0;
    if (has_run) lines.push_back(line_record(line));
  }
  return {{"name", kernel.name}, {"launches", kernel.whole.launches}, {"lines", lines}};
}

}  // namespace

void report_counts(const Runtime& state) {
  nlohmann::json kernels = nlohmann::json::array();
  for (const KernelCounts& kernel : state.counter.kernels()) {
    kernels.push_back(kernel_record(kernel));
  }
  state.reporter.append({{"counts", counts_record(state.counts)}, {"kernels", kernels}});
}

}  // namespace sim
