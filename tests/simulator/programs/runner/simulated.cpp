#include "simulated.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace programs {

Outcome run_simulated(const std::string& program, const Strings& arguments,
                      const Strings& settings) {
  const std::filesystem::path simulator = SIMULATOR;
  std::string libraries = simulator.parent_path();
  if (const char* const others = std::getenv("LD_LIBRARY_PATH"))
    libraries += ":" + std::string(others);

  course::tool::Command command{{PROGRAMS "/simulator_" + program}};
  course::tool::append(command.arguments, arguments);
  command.environment = {"LD_LIBRARY_PATH=" + libraries,
                         "LD_PRELOAD=" + simulator.filename().string(),
                         "COURSE_SIM_UNOPTIMISED=" + command.arguments.front() + ".ptx"};
  course::tool::append(command.environment, settings);
  command.limits.cpu_seconds = 120;
  command.limits.idle_seconds = 60;
  return course::tool::run_captured(command);
}

unsigned line_marked(const std::string& file, const std::string& mark) {
  std::ifstream source(SOURCES "/" + file);
  unsigned number = 1;
  for (std::string line; std::getline(source, line) && !line.ends_with("// " + mark);) ++number;
  return number;
}

}  // namespace programs
