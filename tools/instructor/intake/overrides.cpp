#include "intake/overrides.hpp"

#include <fmt/format.h>

#include "intake/encoding.hpp"
#include "intake/layouts.hpp"
#include "intake/sheet.hpp"
#include "system/error.hpp"

namespace course::tool {

std::map<std::string, Overrides> read_overrides(const fs::path& file, const Lab& lab,
                                                const std::vector<Submission>& submissions) {
  const std::optional<std::string> text = decode_text(read_file_or_nothing(file));
  if (!text) throw Error(exit_usage, file.string() + " is not text; save it as CSV");
  if (trim(*text).empty()) return {};
  const Sheet sheet(*text, file);
  const auto column = [&](const std::string& heading) {
    if (const auto found = sheet.column(heading)) return *found;
    throw Error(exit_usage, sheet.place(0) + ": no column is headed " + heading +
                                ". The first line must be " + trim(overrides_headings));
  };
  const std::size_t students = column("student"), tasks = column("task");
  const std::size_t scores = column("score"), reasons = column("reason");

  std::map<std::string, Overrides> overrides;
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    if (sheet.is_blank(row)) continue;
    const auto require = [&](bool holds, const std::string& otherwise) {
      if (!holds) throw Error(exit_usage, sheet.place(row) + ": " + otherwise);
    };
    require(sheet.cell(row, sheet.width(0)).empty(),
            "it has more cells than there are headings. Quote a cell that holds a comma");
    const Submission& own = find_student(submissions, sheet.cell(row, students), sheet.place(row));
    if (sheet.cell(row, tasks) == all_in_doubt) {
      require(parse_decimal(sheet.cell(row, scores)) == 0.0, "the score for * must be 0");
      overrides[own.who.student][all_in_doubt] = {0, sheet.cell(row, reasons)};
      continue;
    }
    const Task* task = nullptr;
    try {
      task = &lab.task(sheet.cell(row, tasks));
    } catch (const Error& error) {
      require(false, error.what());
    }
    const std::optional<double> score = parse_decimal(sheet.cell(row, scores));
    require(score && *score >= 0 && *score <= task->points(),
            fmt::format("the score of {} must be a number from 0 to {}, not '{}'", task->name,
                        task->points(), sheet.cell(row, scores)));
    const Override entry{*score, sheet.cell(row, reasons)};
    require(overrides[own.who.student].try_emplace(task->name, entry).second,
            "an earlier line already gives " + own.who.student + " a score for " + task->name);
  }
  return overrides;
}

}  // namespace course::tool
