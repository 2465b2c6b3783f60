/// @file
/// The pages, which are filled in from the Mustache templates in templates/pages/.
#pragma once

#include "reports/similarity.hpp"
#include "reports/standing.hpp"
#include "system/json.hpp"

namespace course::tool {

/// The page about the whole class, for the instructor alone.
std::string class_page(const ClassFacts& facts, const std::vector<Standing>& standings,
                       const SimilarityResult& found = {});

/// One student's page. It can be handed back: it has no seed, hidden test or other student in it.
/// `subject` is whom it is for, if that is not the student alone.
std::string feedback_page(const ClassFacts& facts, const Standing& standing,
                          const std::string& subject = {});

/// The same as plain text.
std::string feedback_text(const ClassFacts& facts, const Standing& standing,
                          const std::string& subject);

/// Where the page of a written question goes, below the results' folder.
std::string question_file(const Question& question);

/// The `number`, `title` and `file` of each question.
Json question_links(const ClassFacts& facts);

/// One question with its key and rubric, and the whole class's answers to it.
std::string question_page(const ClassFacts& facts, const Question& question,
                          const std::vector<Standing>& standings);

/// Each line of `written`, and whether it was `given`, so that the student's own can stand out.
Json written_lines(const std::string& written, const std::string& given);

/// Throws an Error that names the package if the tool was built without Mustache.
void require_mustache();

/// Fills the template `name` with `values`, and with what `facts` say of the lab. Every value stays
/// text. A section is left out if its value is false, null or empty.
std::string fill_page(const ClassFacts& facts, const std::string& name, Json values);

/// The value of a section that has a heading above its `rows`, and is left out if there are none.
Json section_of(const Json& rows);

/// What badge.html shows of a status, such as "needs-review".
Json badge(const std::string& status);

/// The task's speed against the solution's, such as "1.25"; empty if it was not timed.
std::string speed_text(const ClassFacts& facts, const TaskResult& task);

}  // namespace course::tool
