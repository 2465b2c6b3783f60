// What a person sees when a whole program goes wrong on the simulator.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

using testing::HasSubstr;

struct Outcome {
  int exit_code = 0;
  std::string output;
};

Outcome run(const std::string& mistake, const std::string& settings = "") {
  const std::filesystem::path simulator = SIMULATOR;
  const std::string command = fmt::format(
      "LD_LIBRARY_PATH='{}' LD_PRELOAD={} {} '{}' {} 2>&1", simulator.parent_path().string(),
      simulator.filename().string(), settings, FAULTY_PROGRAM, mistake);
  FILE* const pipe = popen(command.c_str(), "r");
  Outcome outcome;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;)
    outcome.output += static_cast<char>(letter);
  const int status = pclose(pipe);
  outcome.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return outcome;
}

/// The start of a report about the line that carries the comment `// mark`.
std::string at(const std::string& mark) {
  std::ifstream source(FAULTY_SOURCE);
  int number = 1;
  for (std::string line;
       std::getline(source, line) && line.find("// " + mark) == std::string::npos;)
    ++number;
  return fmt::format("faulty_program.cu:{}: ", number);
}

Outcome expect_fault(const std::string& mistake, const std::string& kind,
                     const std::string& settings = "") {
  Outcome outcome = run(mistake, settings);
  EXPECT_EQ(outcome.exit_code, kind == "unsupported" ? 3 : 1) << mistake;
  EXPECT_THAT(outcome.output, HasSubstr(at(mistake) + "error: [" + kind + "]"));
  return outcome;
}

TEST(Report, AnOverrunNamesBothLinesAndSticks) {
  const std::string output = expect_fault("overrun", "out-of-bounds").output;
  EXPECT_THAT(output, HasSubstr(at("allocation") + "note: the buffer was allocated here"));
  EXPECT_THAT(output, HasSubstr("|   values[threadIdx.x] = 1;"));
  EXPECT_THAT(output, HasSubstr("cudaErrorIllegalAddress cudaErrorIllegalAddress"));
}

TEST(Report, DeviceFaults) {
  expect_fault("freed", "use-after-free");
  expect_fault("host-pointer", "bad-pointer");
  EXPECT_THAT(expect_fault("assertion", "assert").output, HasSubstr("value > 0"));
  expect_fault("device-loop", "timeout", "COURSE_SIM_LIMIT=100000");
}

TEST(Report, HostFaults) {
  EXPECT_THAT(expect_fault("unchecked", "bad-launch").output, HasSubstr("blockDim.x = 2000"));
  expect_fault("device-pointer", "bad-pointer");
  expect_fault("null", "crash");
  expect_fault("host-loop", "timeout", "COURSE_SIM_HOST_SECONDS=1");
}

TEST(Report, AnUnknownCallIsNotTheProgramsFault) {
  EXPECT_THAT(expect_fault("graph", "unsupported").output, HasSubstr("cudaGraphCreate"));
}

TEST(Report, AHandledErrorIsSilentAndTheExitCodePassesThrough) {
  const Outcome outcome = run("handled");
  EXPECT_EQ(outcome.output, "cudaSuccess cudaSuccess 1\n");
  EXPECT_EQ(outcome.exit_code, 7);
}

TEST(Report, ABadSettingIsNamed) {
  const Outcome outcome = run("handled", "COURSE_SIM_ORDER=sideways");
  EXPECT_THAT(outcome.output, HasSubstr("COURSE_SIM_ORDER is 'sideways'"));
  EXPECT_EQ(outcome.exit_code, 2);
}

}  // namespace
