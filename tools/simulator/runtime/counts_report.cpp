// What the simulator counted, as a line of JSON for the course tool.
#include <fmt/core.h>

#include "report/json_string.hpp"
#include "runtime/runtime.hpp"

namespace sim {
namespace {

/// Adds to the inside of an array or an object.
void add_item(std::string& items, const std::string& item) {
  items += (items.empty() ? "" : ",") + item;
}

std::string counts_record(const CourseSimCounts& counts) {
  std::string fields;
  const auto add = [&](const char* name, std::uint64_t count) {
    add_item(fields, fmt::format(R"("{}":{})", name, count));
  };
#define ADD_COUNT(name) add(#name, counts.name);
  COURSE_SIM_COUNTS(ADD_COUNT)
#undef ADD_COUNT
  return "{" + fields + "}";
}

std::string kernel_record(const KernelCounts& kernel, const Model* model) {
  std::string lines;
  for (const auto& [chain, counts] : kernel.lines) {
    if (counts.warp_instructions + counts.polling_instructions == 0) continue;
    std::string places;
    for (const auto& [file, line] : chain) {
      add_item(places, fmt::format(R"({{"file":{},"line":{}}})", json_string(file), line));
    }
    add_item(lines, fmt::format(R"({{"chain":[{}],"counts":{}}})", places, counts_record(counts)));
  }
  const auto profile = model == nullptr ? std::nullopt : model->profile_of(*kernel.kernel);
  return fmt::format(R"({{"name":{},"launches":{},"lines":[{}]{}}})",
                     json_string(kernel.kernel->name),
                     profile ? profile->launches : kernel.whole.launches, lines,
                     profile ? R"(,"estimate":)" + profile->estimate : "");
}

}  // namespace

void report_counts(Runtime& state) {
  if (state.settings.report_file.empty()) return;
  std::string kernels;
  for (const KernelCounts& kernel : state.counter.kernels()) {
    add_item(kernels, kernel_record(kernel, state.estimator.running_model()));
  }
  std::string fields =
      fmt::format(R"("counts":{},"kernels":[{}])", counts_record(state.counts), kernels);
  if (state.settings.model.profiles && state.estimator.is_running()) {
    const timing::Card& card = state.estimator.card();
    add_item(fields, fmt::format(R"("card":{},"multiprocessors":{})", json_string(card.name),
                                 static_cast<unsigned>(card.multiprocessors)));
  }
  state.reporter.append("{" + fields + "}");
}

}  // namespace sim
