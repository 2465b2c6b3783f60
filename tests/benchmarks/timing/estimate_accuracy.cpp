// Compares the simulator's estimates of time with times that were recorded on a real card.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "accuracy.hpp"
#include "profile/table.hpp"
#include "sets.hpp"
#include "system/files.hpp"

namespace {

using namespace course::timing;
using namespace course::tool;

void print_table(const std::string& title, const std::vector<Strings>& rows) {
  fmt::print("{}\n{}\n\n", title, join(lay_out(rows), "\n"));
}

void print_set(const Set& set) {
  std::vector<Strings> rows{{"kernel", "measured us", "estimated us", "ratio", "bound"}};
  for (const Comparison& row : set.comparisons) {
    rows.push_back({row.job + ": " + row.version, fmt::format("{:.1f}", row.measured_us),
                    fmt::format("{:.1f}", row.estimated_us), fmt::format("{:.2f}", row.ratio()),
                    row.bound});
  }
  print_table(set.name, rows);

  std::vector<Strings> pairs{{"job", "faster", "slower", "measured factor", "estimated factor"}};
  for (const auto& [faster, slower] : accuracy_of({set}).misranked) {
    pairs.push_back({faster.job, faster.version, slower.version,
                     fmt::format("{:.2f}", slower.measured_us / faster.measured_us),
                     fmt::format("{:.2f}", slower.estimated_us / faster.estimated_us)});
  }
  if (pairs.size() > 1) print_table(set.name + ": pairs ranked wrongly", pairs);

  if (set.slowdowns.empty()) return;
  std::vector<double> slowdowns = set.slowdowns;
  std::ranges::sort(slowdowns);
  fmt::print("{}: with the model, sim takes {:.2f} times as long (median), and {:.2f} at most.\n\n",
             set.name, slowdowns[slowdowns.size() / 2], slowdowns.back());
}

std::string share_text(std::size_t part, std::size_t whole) {
  return whole == 0 ? "none" : fmt::format("{} of {} ({:.0f}%)", part, whole, 100.0 * part / whole);
}

Strings summary_row(const std::string& name, const Accuracy& accuracy) {
  return {name, std::to_string(accuracy.count), fmt::format("{:.1f}%", 100 * accuracy.median_error),
          share_text(accuracy.close, accuracy.count),
          share_text(accuracy.pairs - accuracy.misranked.size(), accuracy.pairs)};
}

void print_summary(const std::vector<Set>& sets, const std::string& card) {
  std::vector<Strings> rows{{"set", "count", "median error",
                             fmt::format("within {}x", close_factor), "pairs ranked rightly"}};
  for (const Set& set : sets) rows.push_back(summary_row(set.name, accuracy_of({set})));
  rows.push_back(summary_row("all", accuracy_of(sets)));
  print_table(
      fmt::format(
          "Against the {}. A pair is two versions of a job whose real times differ by {}x or more.",
          card, distinct_factor),
      rows);
}

void report(const Strings& names, const std::string& card, const std::string& plot,
            bool measures_slowdown) {
  if (!plot.empty()) require_writable(plot);
  std::vector<Set> sets;
  for (const std::string& name : names) {
    const Set set =
        name == "labs" ? compare_labs(card) : compare_programs(name, card, measures_slowdown);
    if (set.comparisons.empty()) continue;
    print_set(set);
    sets.push_back(set);
  }
  if (sets.empty())
    throw std::runtime_error("nothing has both an estimate and a time on the " + card);
  print_summary(sets, card);
  if (!plot.empty()) write_file(plot, scatter_plot(sets, card));
}

}  // namespace

int main(int argc, char** argv) {
  const Strings all_sets{"development", "held_out", "labs"};
  Strings names = all_sets;
  std::string card = "H100", plot;
  CLI::App app("Compares the simulator's estimates of time with recorded times");
  app.add_option("PLOT", plot, "An SVG file to write, of estimates against measurements");
  app.add_option("--sets", names, "Which sets, with commas between; all by default")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(all_sets));
  app.add_option("--card", card, "The card; H200 reads each set's h200.tsv")->capture_default_str();
  bool measures_slowdown = false;
  app.add_flag("--slowdown", measures_slowdown, "Also runs each program without the model");
  CLI11_PARSE(app, argc, argv);

  try {
    report(names, card, plot, measures_slowdown);
  } catch (const std::exception& error) {
    fmt::print(stderr, "estimate_accuracy: {}\n", error.what());
    return 1;
  }
}
