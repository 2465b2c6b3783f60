// Grades a made-up class, checks every score, and says how long it took.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <chrono>

#include "labs/lab.hpp"
#include "release/delivery.hpp"
#include "sample_class.hpp"
#include "system/process.hpp"

int main(int argc, char** argv) {
  using namespace course::tool;
  const std::map<std::string, Layout> layouts{
      {"folders", Layout::folders}, {"canvas", Layout::canvas}, {"moodle", Layout::moodle}};
  std::string wanted, folder;
  SampleOrder order{.size = 100};
  Strings more;
  CLI::App app("Times ./course grade on a made-up class");
  app.add_option("LAB", wanted)->required();
  app.add_option("DIR", folder, "A new folder, for the class and its results")
      ->required()
      ->check(CLI::NonexistentPath);
  app.add_option("ARGS", more, "After --, more for ./course grade");
  app.add_option("--layout", order.layout)->transform(CLI::CheckedTransformer(layouts));
  app.add_option("--size", order.size)->check(CLI::PositiveNumber);
  app.add_flag("--distinct", order.is_distinct, "No two students hand in the same files");
  app.add_flag("--all-right", order.is_all_right, "Everyone solves every task");
  CLI11_PARSE(app, argc, argv);

  const Lab lab = load_labs(COURSE_ROOT, wanted).front();
  const SampleClass sample = make_sample_class(COURSE_ROOT, lab, order);
  for (const auto& [path, file] : sample.files) {
    write_packed(fs::path(folder) / "class" / path, file);
  }

  Strings command{COURSE_TOOL, "grade", "class", "--lab", lab.name, "--out", "graded"};
  append(command, more);
  const auto start = std::chrono::steady_clock::now();
  if (!run_attached({.arguments = command, .folder = folder}).succeeded()) return 1;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;

  const Strings rows = rows_of_grades(fs::path(folder) / "graded/grades.csv");
  for (const std::string& row : sample.expected) {
    if (!contains(rows, row)) fmt::print("expected {}\n", row);
  }
  fmt::print("{}: {} students in {:.0f} s, {}\n", lab.name, order.size, taken.count(),
             rows == sample.expected ? "each with the expected score" : "with WRONG scores");
  return rows == sample.expected ? 0 : 1;
}
