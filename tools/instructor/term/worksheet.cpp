// Reads Moodle's grading worksheet, in any language.

#include <algorithm>
#include <regex>

#include "intake/words.hpp"
#include "term/roster.hpp"

namespace course::tool {
namespace {

/// The number in "Participant 17" or "Teilnehmer/in17".
std::string participant_in(const std::string& cell) {
  const Strings words = words_of(cell);
  const bool fits = words.size() > 1 && words.front().size() > 3 && is_number(words.back());
  return fits ? words.back() : "";
}

bool is_time_or_dash(const std::string& cell) {
  static const std::regex time(R"(.*\b20\d\d\b.*\d[:.h]\d\d.{0,12})");
  return cell == "-" || (cell.size() < 80 && (std::regex_match(cell, time) || parse_moment(cell)));
}

/// A status such as "Submitted for grading - 2 days 3 hours late - Extension granted until: DATE".
/// Moodle measures that lateness from the student's own deadline. A draft's "overdue by: 5 days" is
/// measured to the time of the export, and so says nothing of the files.
Arrival arrival_of(const std::string& status, const std::string& handed_in,
                   const std::string& due) {
  Arrival arrival{.is_from_worksheet = true};
  if (const auto moment = parse_moment(due)) arrival.due = moment->last;
  if (key_of(handed_in).empty()) return arrival;  // There was no submission when it was exported.
  if (const auto moment = parse_moment(handed_in)) arrival.at = moment->first;
  if (!status.empty()) arrival.is_late = false;
  for (const std::string& part : split_lines(replace_all(status, " - ", "\n"))) {
    if (const auto moment = parse_moment(part)) {
      arrival.due = moment->last;
    } else if (const auto duration = parse_duration(part);
               duration && part.find(':') == part.npos) {
      arrival.is_late = true;
      arrival.late_by = *duration + 1;  // It is rounded down, so "1 day" is into the second day.
    } else if (std::ranges::any_of(words_of(part), is_number) && !arrival.late_by) {
      arrival.is_late.reset();
    }
  }
  return arrival;
}

}  // namespace

std::optional<Roster> read_worksheet(const Sheet& sheet) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    if (sheet.is_blank(row)) continue;
    if (participant_in(sheet.cell(row, 0)).empty()) return std::nullopt;
    rows.push_back(row);
  }
  std::vector<std::size_t> constants, times;
  for (std::size_t column = 1; column < sheet.width(0) && !rows.empty(); ++column) {
    const auto in_every_row = [&](auto holds) {
      return std::ranges::all_of(rows, [&](auto row) { return holds(sheet.cell(row, column)); });
    };
    const std::string first = sheet.cell(rows.front(), column);
    const bool is_numeric = !first.empty() && first.find_first_not_of("0123456789.,") == first.npos;
    if (is_numeric && times.empty() &&
        in_every_row([&](const auto& cell) { return cell == first; })) {
      constants.push_back(column);
    }
    if (in_every_row(is_time_or_dash) && !constants.empty()) times.push_back(column);
  }
  const bool is_english = sheet.column({"Identifier"}) == 0U;
  if (rows.empty() || (!is_english && times.size() < 2)) return std::nullopt;
  sheet.require(0, !constants.empty() && !sheet.column({"Scale"}),
                "no column holds the maximum grade. The assignment must be graded in points, not "
                "on a scale");

  // The maximum is the same in every row. Two columns of times follow it, and then the feedback.
  Worksheet form{sheet.column({"Maximum grade"}).value_or(constants.back()),
                 sheet.column({"Last modified (submission)"}), sheet.column({"Feedback comments"})};
  if (!is_english) form.handed_in = times.end()[-2];
  if (!is_english && times.back() + 1 < sheet.width(0)) form.feedback = times.back() + 1;
  const auto status = sheet.column({"Status", "Statut", "Estado", "Stato"});
  const auto group = sheet.column({"Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"});
  const auto due = status && *status + 4 < form.maximum ? std::optional(*status + 2) : std::nullopt;

  Roster roster{sheet, Service::moodle, form};
  for (const std::size_t row : rows) {
    Person& person = roster.people.emplace_back(Person{
        .name = sheet.cell(row, status == 1U ? 0 : 1),  // Blind marking leaves the names out.
        .numbers = {{Service::moodle, participant_in(sheet.cell(row, 0))}},
        .group = sheet.cell(row, group),
        .arrival = arrival_of(sheet.cell(row, status), sheet.cell(row, form.handed_in),
                              sheet.cell(row, due)),
        .row = row});
    // A site chooses what comes between the name and the status. Only a login has no space.
    for (std::size_t column = 2; column < status.value_or(form.maximum - 1); ++column) {
      const std::string cell = sheet.cell(row, column);
      if (column != group && !cell.empty() && cell.find(' ') == cell.npos)
        person.logins.push_back(cell);
    }
  }
  return roster;
}

}  // namespace course::tool
