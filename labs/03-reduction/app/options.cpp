#include "app/options.hpp"

#include "app/versions.hpp"

#include <driver/command_line.hpp>

namespace reduction {

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  support::CommandLine line("reduction",
                            "Works out the network of a volume, and checks it against the CPU.");
  line.add_text("NAME", options.input,
                "NAME.info with NAME.asc, or a .nii or .nii.gz file; by default a phantom");
  line.add_text("--output", options.output, "The file for the result; by default NAME.net");
  line.add_choice("--task", options.task, support::names_of(network_versions),
                  "Which task works it out; by default the last one started");
  if (!line.parse(argc, argv)) return std::nullopt;
  return options;
}

}  // namespace reduction
