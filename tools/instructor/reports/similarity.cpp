#include "reports/similarity.hpp"

#include <algorithm>
#include <cstdio>
#include <regex>

#include "labs/starter.hpp"
#include "reports/html.hpp"
#include "reports/patterns.hpp"
#include "system/error.hpp"
#include "system/process.hpp"

namespace course::tool {
namespace {

constexpr int least_percent = 60;
constexpr std::size_t most_pairs = 40;

/// No answer is nearly this long, and SIM's time grows with the square of a file that repeats
/// itself.
constexpr std::size_t most_bytes = 32 << 10;

/// A group, whose members have the same files, is one writer.
struct Writer {
  Identity who;
  const Files* tasks;
  bool is_earlier = false;
};

struct Likeness {
  std::string file;
  int percent;
  double weight;
};

using Pairs = std::map<std::pair<std::size_t, std::size_t>, std::vector<Likeness>>;

/// Its files are named by their writers' places, so no student's text is on its command line.
Strings run_sim(const fs::path& folder, Strings arguments) {
  arguments.insert(arguments.begin(), "sim_c++");
  const Outcome outcome = run_captured(
      {.arguments = arguments,
       .folder = folder,
       .limits = {.cpu_seconds = 120, .memory_bytes = 2U << 30, .output_bytes = 256 << 20}});
  if (!outcome.succeeded())
    throw Error(exit_missing, "sim_c++ did not finish. " + trim(outcome.errors));
  return split_lines(outcome.output);
}

/// SIM has no option for code that was given out, so the lines that it finds in the starter are
/// emptied. A long line stays, or a whole answer could hide in one.
void leave_out_starter(const fs::path& folder, const Strings& names, const std::string& starter) {
  write_file(folder / "starter", starter);
  Strings arguments{"-S", "-e", "-n", "-T", "-r", "12"};
  append(arguments, names);
  append(arguments, {"/", "starter"});
  for (const std::string& run : run_sim(folder, arguments)) {
    std::size_t name = 0, first = 0, last = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): SIM wrote these numbers.
    if (std::sscanf(run.c_str(), "%zu: line %zu-%zu", &name, &first, &last) != 3) continue;
    Strings lines = split_lines(read_file(folder / std::to_string(name)));
    for (std::size_t i = first; i <= std::min(last, lines.size()); ++i) {
      if (lines[i - 1].size() <= 120) lines[i - 1].clear();
    }
    write_file(folder / std::to_string(name), join(lines, "\n") + "\n");
  }
}

void compare_task(const fs::path& folder, const std::vector<Writer>& writers,
                  const std::string& file, const std::string& starter, Pairs& pairs) {
  Strings names, earlier_names{"/"};
  for (std::size_t i = 0; i < writers.size(); ++i) {
    const auto own = writers[i].tasks->find(file);
    if (own == writers[i].tasks->end() || not_started_line(own->second) > 0) continue;
    write_with_folders(folder / std::to_string(i), own->second.substr(0, most_bytes) + "\n");
    (writers[i].is_earlier ? earlier_names : names).push_back(std::to_string(i));
  }
  if (names.empty()) return;
  leave_out_starter(folder, names, starter);
  Strings arguments{"-p", "-a", "-e", "-u", "-T", "-t", std::to_string(least_percent)};
  append(arguments, names);
  if (earlier_names.size() > 1) append(arguments, earlier_names);

  std::map<std::size_t, std::map<std::size_t, int>> percents;
  for (const std::string& line : run_sim(folder, arguments)) {
    std::size_t one = 0, other = 0;
    int percent = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    if (std::sscanf(line.c_str(), "%zu consists for %d %% of %zu", &one, &percent, &other) == 3 &&
        !are_partners(writers.at(one).who, writers.at(other).who)) {
      percents[one][other] = percent;
    }
  }
  // A short task has few right answers. So a match counts by its length, and by how rare it is.
  for (const auto& [one, others] : percents) {
    const std::size_t length = code_alone(read_file(folder / std::to_string(one))).size();
    for (const auto& [other, percent] : others) {
      std::vector<Likeness>& known = pairs[std::minmax(one, other)];
      if (known.empty() || known.back().file != file) known.push_back({file, 0, 0});
      known.back().percent = std::max(known.back().percent, percent);
      known.back().weight = std::max(known.back().weight, 1.0 * percent * length / others.size());
    }
  }
}

Json pair_rows(const fs::path& scratch, const std::vector<Writer>& writers, const Pairs& pairs) {
  std::multimap<double, const Pairs::value_type*, std::greater<>> ranking;
  for (const auto& pair : pairs) {
    double weight = 0;
    for (const Likeness& each : pair.second) weight += each.weight;
    ranking.emplace(weight, &pair);
  }
  Json rows;
  for (auto at = ranking.begin(); at != ranking.end() && rows.size() < most_pairs; ++at) {
    const auto [one, other] = at->second->first;
    Json files;
    for (const Likeness& each : at->second->second) {
      Strings lines = run_sim(scratch / each.file, {"-S", "-T", "-w", "150", std::to_string(one),
                                                    "/", std::to_string(other)});
      std::erase_if(lines, [](const std::string& line) {
        return line.starts_with("Total input") || trim(line) == "|";
      });
      // A run begins with the names of its two files, which mean nothing to the reader.
      static const std::regex name(R"((^|\|)\d+: line)");
      for (std::string& line : lines) line = std::regex_replace(line, name, "$1   line");
      files.push_back({{"file", each.file},
                       {"percent", each.percent},
                       {"listing", abridge(trim(join(lines, "\n")), 300)}});
    }
    rows.push_back({{"one", writers[one].who.student},
                    {"other", writers[other].who.student},
                    {"files", files}});
  }
  return rows;
}

}  // namespace

SimilarityResult compare_work(const ClassFacts& facts, const std::vector<Standing>& standings,
                              std::vector<EarlierWork> earlier) {
  std::vector<Writer> writers;
  for (const Standing& standing : standings) {
    const Files& tasks = standing.submission().tasks;
    const auto partner = std::ranges::find_if(writers, [&](const Writer& each) {
      return are_partners(each.who, standing.who()) && *each.tasks == tasks;
    });
    if (partner == writers.end()) {
      writers.push_back({standing.who(), &tasks});
    } else {
      partner->who.student = partner->who.group;
    }
  }
  const std::size_t earlier_count = earlier.size();
  earlier.push_back({"the solution", facts.solutions});
  for (const EarlierWork& work : earlier) writers.push_back({{work.name}, &work.tasks, true});
  if (!run_captured({{"sh", "-c", "command -v sim_c++"}}).succeeded()) {
    return {.problem =
                "sim_c++ is not installed. On Debian and Ubuntu its package is similarity-tester."};
  }
  try {
    const TemporaryFolder scratch;
    Pairs pairs;
    for (const auto& [file, solution] : facts.solutions) {
      compare_task(scratch.path() / file, writers, file, make_starter(solution, file), pairs);
    }
    const Json rows = pair_rows(scratch.path(), writers, pairs);
    return {fill_page(facts, "similarity.html",
                      {{"subject", "Similar code"},
                       {"pairs", section_of(rows)},
                       {"count", pairs.size()},
                       {"shown", rows.size()},
                       {"least_percent", least_percent},
                       {"earlier", earlier_count}}),
            pairs.size(), ""};
  } catch (const Error& error) {
    return {.problem = error.what()};  // No mark rests on it.
  }
}

}  // namespace course::tool
