#include "runtime/counts_report.hpp"

#include <nlohmann/json.hpp>

#include "runtime/runtime.hpp"

namespace sim {

void report_counts(const Runtime& state) {
  nlohmann::json totals;
#define ADD_COUNT(name) totals[#name] = state.counts.name;
  COURSE_SIM_COUNTS(ADD_COUNT)
#undef ADD_COUNT
  state.reporter.append({{"counts", totals}});
}

}  // namespace sim
