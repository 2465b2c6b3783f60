#include "reports/html.hpp"

namespace course::tool {

std::string question_file(const Question& question) {
  return "written/" + question.number + ".html";
}

Json question_links(const ClassFacts& facts) {
  Json links;
  for (const Question& each : facts.questions.all) {
    links.push_back(
        {{"number", each.number}, {"title", each.title}, {"file", question_file(each)}});
  }
  return links;
}

Json written_lines(const std::string& written, const std::string& given) {
  Json rows;
  if (trim(written) == trim(given)) return rows;
  const Strings given_lines = split_lines(given);
  for (const std::string& line : split_lines(written)) {
    rows.push_back({{"line", line}, {"is_given", contains(given_lines, line)}});
  }
  return rows;
}

std::string question_page(const ClassFacts& facts, const Question& question,
                          const std::vector<Standing>& standings) {
  Json answers;
  Strings seen;
  const Strings given = split_lines(facts.questions.given);
  for (const Standing& standing : standings) {
    const Submission& submission = standing.submission();
    if (submission.who.is_stray || !facts.questions.were_tried_in(submission)) continue;
    const std::string& name = standing.decisions().written.row_name;
    if (contains(seen, name)) continue;
    seen.push_back(name);

    Strings own, papers;
    for (const std::string& line : split_lines(answer_to(question, submission.written))) {
      // A table's headings are given, but its rows mean nothing without them.
      if (!contains(given, line) || trim(line).empty() || line.starts_with('|'))
        own.push_back(line);
    }
    for (const auto& [path, digest] : submission.papers) papers.push_back(path);
    const auto& marks = standing.decisions().written.marks;
    answers.push_back(
        {{"student", name},
         {"page", standing.is_graded() ? "../" + standing.feedback_file() : ""},
         {"mark", marks.contains(question.number) ? format_points(marks.at(question.number)) : ""},
         {"answer", section_of(written_lines(trim(join(own, "\n")), facts.questions.given))},
         {"papers", list_of(papers)}});
  }
  return fill_page(facts, "question.html",
                   {{"subject", "Question " + question.number},
                    {"question", question.number},
                    {"question_title", question.title},
                    {"text", question.text},
                    {"key", trim(question.key)},
                    {"rubric", question.rubric},
                    {"points", question.points},
                    {"is_counted", question.is_counted},
                    {"questions", question_links(facts)},
                    {"answers", answers}});
}

}  // namespace course::tool
