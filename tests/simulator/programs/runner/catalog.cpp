#include "catalog.hpp"

#include <filesystem>
#include <fstream>
#include <optional>

namespace programs {
namespace {

using Path = std::filesystem::path;

std::set<Path> sources_in(const std::string& folder) {
  std::set<Path> sources;
  for (const auto& entry : std::filesystem::directory_iterator(Path(SOURCES) / folder)) {
    if (entry.path().extension() == ".cu") sources.insert(entry.path());
  }
  return sources;
}

bool is_marked(const std::string& line) { return line.ends_with("// FAULT"); }

/// The text after the first `opening`, up to the next of `closings`.
std::string between(const std::string& line, char opening, const char* closings) {
  const std::size_t start = line.find(opening) + 1;
  return line.substr(start, line.find_first_of(closings, start) - start);
}

std::optional<Case::Verdict> verdict_declared_by(const std::string& line) {
  if (line.starts_with("MISTAKE(")) return Case::Verdict::error;
  if (line.starts_with("WARNING(")) return Case::Verdict::warning;
  if (line.starts_with("RIGHT(")) return Case::Verdict::has_no_faulty_form;
  return std::nullopt;
}

void add_cases(const Path& source, const std::string& program, std::vector<Case>& cases) {
  std::set<int> marked;
  std::set<int> shared;
  bool is_in_case = false;
  std::ifstream text(source);
  std::string line;
  for (int number = 1; std::getline(text, line); ++number) {
    if (is_marked(line)) marked.insert(number);
    if (line == "}  // namespace") shared.merge(marked);
    if (const auto verdict = verdict_declared_by(line)) {
      cases.push_back({program, source.filename(), between(line, '(', ",)"), *verdict});
      if (*verdict != Case::Verdict::has_no_faulty_form)
        cases.back().kinds = between(line, '"', "\"");
      is_in_case = true;
    }
    if (is_in_case && line.ends_with('}') && !line.starts_with(' ')) {
      cases.back().fault_lines = shared;
      cases.back().fault_lines.merge(marked);
      is_in_case = false;
    }
  }
}

}  // namespace

std::vector<Case> cases_in(const std::string& folder) {
  std::vector<Case> cases;
  for (const Path& source : sources_in(folder)) {
    add_cases(source, folder + "_" + source.stem().string(), cases);
  }
  return cases;
}

std::vector<Case> samples() {
  std::vector<Case> cases;
  for (const Path& source : sources_in("samples")) {
    std::ifstream text(source);
    std::string line;
    std::getline(text, line);
    Case sample{"samples_all", source.filename(), source.stem(), Case::Verdict::error};
    sample.kinds = line.substr(line.rfind(' ') + 1);
    if (sample.kinds == "wrong-result") sample.verdict = Case::Verdict::only_a_wrong_result;
    for (int number = 2; std::getline(text, line); ++number) {
      if (is_marked(line)) sample.fault_lines.insert(number);
    }
    cases.push_back(sample);
  }
  return cases;
}

}  // namespace programs
