// Compares the simulator's instructions with a GPU's: with recorded answers everywhere, and with
// the card itself where COURSE_RECORD_CONFORMANCE names the file for a new recording.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "../ptx_machine.hpp"
#include "gpu.hpp"

namespace conformance {
namespace {

Words simulated_results(const Form& form) {
  Words buffer = operands_for(form);
  PtxMachine machine;
  machine.shape = {{blocks, 1, 1}, {block_size, 1, 1}};
  machine.words = 2 * buffer.size();
  machine.input.resize(machine.words);
  std::memcpy(machine.input.data(), buffer.data(), 4 * machine.words);
  std::memcpy(buffer.data(), machine.run(kernel_body(form)).data(), 4 * machine.words);
  for (const sim::Fault& fault : machine.faults) ADD_FAILURE() << fault.message;
  return results_in(buffer, form);
}

/// What is recorded: a digest of all the results or, where they are approximate, the last few.
Words summary(const Words& results, const Form& form) {
  if (form.tolerance != 0) return {results.end() - 24, results.end()};
  std::uint64_t digest = 0;
  for (const std::uint64_t result : results)
    digest = std::rotl((digest ^ result) * 0x9e3779b97f4a7c15 + 1, 29);
  return {digest};
}

bool agree(std::uint64_t simulated, std::uint64_t real, const Form& form) {
  if (form.tolerance == 0) return simulated == real;
  const auto value = [](std::uint64_t bits) {
    return double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
  };
  return std::abs(value(simulated) - value(real)) <=
         form.tolerance * std::max(1.0, std::abs(value(real)));
}

TEST(Conformance, AgreesWithTheRecordedGpu) {
  const nlohmann::json recorded =
      nlohmann::json::parse(std::ifstream(RECORDED_ANSWERS)).at("answers");
  for (const Form& form : all_forms()) {
    ASSERT_TRUE(recorded.contains(form.code)) << form.code << " is not recorded";
    const Words real = recorded.at(form.code);
    const Words simulated = summary(simulated_results(form), form);
    EXPECT_TRUE(std::equal(simulated.begin(), simulated.end(), real.begin(), real.end(),
                           [&](auto ours, auto theirs) { return agree(ours, theirs, form); }))
        << form.code << " differs; on a GPU, this test shows for which operands";
  }
}

TEST(Conformance, AgreesWithThisGpu) {
  const char* const file = std::getenv("COURSE_RECORD_CONFORMANCE");
  if (file == nullptr) GTEST_SKIP() << "COURSE_RECORD_CONFORMANCE is not set";
  std::string answers;
  for (const Form& form : all_forms()) {
    SCOPED_TRACE(form.code);
    const Words operands = operands_for(form);
    const Words real =
        results_in(run_on_gpu(PtxMachine().module_for(kernel_body(form)), operands), form);
    const Words simulated = simulated_results(form);
    for (std::size_t i = 0, shown = 0; i < real.size() && shown < 3; ++i) {
      if (agree(simulated[i], real[i], form)) continue;
      const std::uint64_t* const sources = &operands[i * words_a_case + 1];
      ADD_FAILURE() << fmt::format("{:x} {:x} {:x} gives {:x}, but {:x} on the GPU", sources[0],
                                   sources[1], sources[2], simulated[i], real[i]);
      ++shown;
    }
    answers +=
        fmt::format("{}\n{}: {}", answers.empty() ? "" : ",", nlohmann::json(form.code).dump(),
                    nlohmann::json(summary(real, form)).dump());
  }
  std::ofstream out(file);
  out << fmt::format("{{\"device\": {}, \"answers\": {{{}\n}}}}\n",
                     nlohmann::json(gpu_name()).dump(), answers)
      << std::flush;
  EXPECT_TRUE(out.good()) << "cannot write " << file;
}

}  // namespace
}  // namespace conformance
