#include "app/options.hpp"

#include "app/experiments.hpp"

#include <driver/command_line.hpp>

namespace block_sync {

std::optional<Options> parse_options(int argc, char** argv) {
  constexpr unsigned max_blocks = 1'000'000;
  constexpr unsigned max_rounds = 10'000'000;

  Options options;
  support::CommandLine line("block-sync",
                            "Runs each experiment with and without its synchronisation.");
  line.add_number("--blocks", options.blocks, 1U, max_blocks, "Blocks that take turns or meet");
  line.add_number("--rounds", options.rounds, 1U, max_rounds, "Rounds of the relay");
  line.add_switch("--force", options.force, "On the simulator, launch more blocks than fit");
  line.add_text("--output", options.output, "The SVG file for the timeline");
  line.add_choice("--without", options.without, support::names_of(experiments()),
                  "Run only this experiment, unsynchronised, and print its raw record");
  if (!line.parse(argc, argv)) return std::nullopt;
  return options;
}

}  // namespace block_sync
