#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "reports/html.hpp"
#include "reports/patterns.hpp"

namespace course::tool {
namespace {

/// Adds to `row` what student.html shows.
Json with_student(const Standing& standing, Json row) {
  row["student"] = standing.who().student;
  row["page"] = standing.is_graded() ? standing.feedback_file() : "";
  return row;
}

/// Adds to `row` what students.html shows.
Json with_students(const Students& students, Json row) {
  for (const Standing* each : students) {
    row["students"].push_back(with_student(*each, {{"is_last", each == students.back()}}));
  }
  row["count"] = students.size();
  row["are_many"] = students.size() > 4;
  return row;
}

std::string reason_for_review(const TaskResult& task) {
  Strings messages = task.messages;
  for (const GroupResult& group : task.groups) {
    if (group.verdict().status != Status::needs_review) continue;
    append(messages, group.hidden_messages);
    append(messages, group.verdict().messages);
  }
  return messages.empty() ? "" : abridge(messages.front(), 2);
}

Json review_rows(const std::vector<Standing>& standings) {
  Json rows;
  for (const Standing& standing : standings) {
    if (standing.status() != "needs-review") continue;
    Json reasons;
    for (const std::string& hold : standing.holds())
      reasons.push_back({{"task", false}, {"reason", hold}});
    for (std::size_t i = 0; standing.is_graded() && i < standing.result().tasks.size(); ++i) {
      const TaskResult& task = standing.result().tasks[i];
      if (!standing.needs_review(task)) continue;
      reasons.push_back({{"task", task.task->name}, {"reason", reason_for_review(task)}});
    }
    rows.push_back(with_student(standing, {{"reasons", reasons}}));
  }
  return rows;
}

Json note_rows(const std::vector<Standing>& standings) {
  Json rows;
  for (const Standing& standing : standings) {
    const Strings& notes = standing.submission().notes;
    if (!notes.empty()) rows.push_back(with_student(standing, {{"note", join(notes, " ")}}));
  }
  return rows;
}

Json spread_of(const std::vector<double>& scores) {
  std::array<int, 11> counts{};
  for (const double score : scores)
    ++counts[std::min(static_cast<std::size_t>(score / 10), counts.size() - 1)];
  const int most = std::max(1, *std::ranges::max_element(counts));
  Json bars;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    bars.push_back({{"count", counts[i]},
                    {"pixels", 140 * counts[i] / most},
                    {"lowest", 10 * i},
                    {"highest", i < 10 ? Json(10 * i + 9) : Json()}});
  }
  return bars;
}

Json task_rows(const Lab& lab, const std::vector<Standing>& standings) {
  const auto graded = static_cast<double>(std::ranges::count_if(standings, &Standing::is_graded));
  Json rows;
  for (std::size_t i = 0; graded > 0 && i < lab.tasks.size(); ++i) {
    std::map<Status, int> counts;
    double points = 0;
    for (const Standing& standing : standings) {
      if (!standing.is_graded()) continue;
      ++counts[standing.result().tasks[i].status];
      points += standing.score(standing.result().tasks[i]);
    }
    Json stack;
    Strings results;
    for (const auto& [status, count] : counts) {
      results.push_back(fmt::format("{} {}", count, in_words(status)));
      if (status >= Status::blocked) continue;
      stack.push_back(
          {{"status", name_of(status)}, {"percent", fmt::format("{:.1f}", 100 * count / graded)}});
    }
    const Task& task = lab.tasks[i];
    rows.push_back(
        {{"task", task.name},
         {"is_challenge", task.is_challenge},
         {"percent_passed", fmt::format("{:.0f}", 100 * counts[Status::passed] / graded)},
         {"mean", fmt::format("{:.1f}", points / graded)},
         {"points", task.points()},
         {"stack", stack},
         {"results", join(results, ", ")}});
  }
  return rows;
}

Json fault_rows(const std::vector<Standing>& standings) {
  constexpr std::size_t most_rows = 12;
  Json rows;
  for (const CommonFault& fault : common_faults(standings)) {
    if (rows.size() == most_rows) break;
    rows.push_back(with_students(
        fault.students, {{"task", fault.task}, {"what", fault.what}, {"example", fault.example}}));
  }
  return rows;
}

Json same_file_rows(const ClassFacts& facts, const std::vector<Standing>& standings) {
  Json rows;
  for (const SameFiles& match : same_files(facts, standings)) {
    rows.push_back(with_students(match.students, {{"is_the_solution", match.is_the_solution},
                                                  {"files", join(match.files, ", ")}}));
  }
  return rows;
}

Json task_cell(const ClassFacts& facts, const Standing& standing, const TaskResult& task) {
  if (standing.needs_review(task)) return {{"status", name_of(task.status)}, {"score", "?"}};
  return {{"status", standing.override_of(task) != nullptr ? "overridden" : name_of(task.status)},
          {"score", format_points(standing.score(task))},
          {"fails_on_gpu", task.failed_only_on_gpu()},
          {"speed", speed_text(facts, task)}};
}

Json standing_row(const ClassFacts& facts, const Standing& standing) {
  Json row = with_student(standing, Json::object());
  if (standing.status() != "graded") row["badges"].push_back(badge(standing.status()));
  if (standing.decisions().lateness.is_late) row["badges"].push_back(badge("late"));
  Strings places{standing.who().group, standing.who().section};
  std::erase(places, "");
  row["places"] = join(places, ", ");
  if (!standing.is_graded()) return row;
  row["total"] = standing.is_final() ? format_points(standing.total()) : "?";
  row["code"] = format_points(standing.score());
  for (const TaskResult& task : standing.result().tasks) {
    row["cells"].push_back(task_cell(facts, standing, task));
  }
  return row;
}

}  // namespace

std::string class_page(const ClassFacts& facts, const std::vector<Standing>& standings,
                       const SimilarityResult& found) {
  const Json similarity{{"pairs", found.pairs}, {"problem", found.problem}};
  std::vector<double> scores;
  for (const Standing& standing : standings) {
    if (standing.is_final()) scores.push_back(standing.total());
  }
  const auto is_late = [](const Standing& each) { return each.decisions().lateness.is_late; };
  const auto is_missing = [](const Standing& each) { return each.status() == "missing"; };
  const std::size_t missing = std::ranges::count_if(standings, is_missing);
  Json page{{"subject", "The class"},
            {"seed", facts.seed},
            {"has_hidden_tests", facts.has_hidden_tests},
            {"confinement", facts.confinement},
            {"submissions", standings.size() - missing},
            {"missing", missing > 0 ? Json(missing) : Json()},
            {"questions", section_of(question_links(facts))},
            {"similarity", similarity},
            {"late", std::ranges::count_if(standings, is_late)},
            {"unsettled", standings.size() - missing - scores.size()},
            {"reviews", section_of(review_rows(standings))},
            {"spread", spread_of(scores)},
            {"tasks", section_of(task_rows(*facts.lab, standings))},
            {"faults", section_of(fault_rows(standings))},
            {"same_files", section_of(same_file_rows(facts, standings))},
            {"notes", section_of(note_rows(standings))}};
  if (const std::size_t size = scores.size(); size > 0) {
    std::ranges::sort(scores);
    page["median"] = format_points((scores[(size - 1) / 2] + scores[size / 2]) / 2);
    page["mean"] = fmt::format("{:.1f}", std::reduce(scores.begin(), scores.end()) / size);
  }
  for (const Task& task : facts.lab->tasks) page["task_names"].push_back(task.name);
  for (const Standing& each : standings) page["standings"].push_back(standing_row(facts, each));
  return fill_page(facts, "class.html", page);
}

}  // namespace course::tool
