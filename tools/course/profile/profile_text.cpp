#include "profile/profile_text.hpp"

#include "profile/advice.hpp"
#include "profile/table.hpp"
#include "profile/wording.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

std::string kernel_section(const KernelProfile& kernel, const ModelledCard& card,
                           CountsTable counts) {
  std::string section =
      styled(kernel.name, Style::bold) + ", " + number_of(kernel.launches, "launch") + "\n";
  if (kernel.estimate) {
    section += estimate_summary(kernel, card) + "\n" + costly_lines_table(*kernel.estimate);
  }
  if (counts == CountsTable::shown) section += "\n" + line_counts_table(kernel);
  const Strings advice = kernel.lines.empty() ? Strings() : advice_on(kernel, card);
  if (!advice.empty()) section += "\n  What to try:\n";
  for (const std::string& paragraph : advice) section += hanging_paragraph("  - ", paragraph);
  return section;
}

/// Empty unless there are kernels to compare.
std::string kernels_side_by_side(const std::vector<KernelProfile>& kernels,
                                 const ModelledCard& card) {
  std::vector<Strings> rows{{"kernel", "launches", "time", "limited by"}};
  for (const KernelProfile& kernel : kernels) {
    if (!kernel.estimate) continue;
    rows.push_back({kernel.name, with_commas(kernel.launches),
                    estimated_time(kernel.estimate->microseconds),
                    term_for(kernel.estimate->bound)});
  }
  if (rows.size() <= 2) return "";
  return "\n" + styled("All kernels", Style::bold) + ", estimated for " + card.name + "\n" +
         table_with_source(with_last_column_left(rows));
}

}  // namespace

std::string profile_text(const std::vector<KernelProfile>& kernels, const ModelledCard& card,
                         CountsTable counts) {
  if (kernels.empty()) return "No kernel ran, so there is nothing to profile.\n";
  Strings sections;
  for (const KernelProfile& kernel : kernels) {
    sections.push_back(kernel_section(kernel, card, counts));
  }
  return join(sections, "\n") + kernels_side_by_side(kernels, card);
}

}  // namespace course::tool
