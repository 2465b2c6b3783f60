#include "app/options.hpp"

#include "app/versions.hpp"

#include <driver/command_line.hpp>

namespace determinant {

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  support::CommandLine line("determinant",
                            "Works out a determinant, and checks it against the CPU. With no "
                            "matrix named, it does as --random 100.");
  const auto add_side = [&](const std::string& flag, int& side, const std::string& help) {
    const auto read = [flag, &side](const std::string& text) {
      side = support::to_number(flag, text, 1, max_side);
    };
    line.add(flag, read, "N", "", help);
  };
  line.add_text("FILE", options.file,
                "A Matrix Market file, or rows of numbers such as a CSV file");
  add_side("--random", options.random, "Makes an N by N matrix of values from -1 to 1");
  add_side("--formula", options.formula, "Makes one with a[i][j] = (j^3 i^2 + i^3 + j + 7) mod 10");
  line.add_number<std::uint64_t>("--seed", options.seed, 0, UINT32_MAX, "Which random matrix");
  line.add_choice("--precision", options.precision, {"double", "float"},
                  "What the device computes in; by default double");
  line.add_choice("--task", options.task, support::names_of(versions<double>()),
                  "Which task works it out; by default the last one started");
  if (!line.parse(argc, argv)) return std::nullopt;

  const int sources = !options.file.empty() + (options.random > 0) + (options.formula > 0);
  if (sources > 1) throw course::InputError("give only one of FILE, --random and --formula");
  if (sources == 0) options.random = 100;
  return options;
}

}  // namespace determinant
