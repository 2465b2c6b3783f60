#include "app/outcome.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

namespace block_sync {

std::string to_record(const Outcome& outcome) {
  std::string record = fmt::format("{}\n{:d}\n", outcome.text, outcome.is_right);
  for (const std::vector<Stamps>& rounds : outcome.blocks) {
    for (const auto& [started, arrived, released, done] : rounds) {
      record += fmt::format("{} {} {} {} ", started, arrived, released, done);
    }
    record += '\n';
  }
  return record;
}

Outcome from_record(const std::string& record) {
  std::istringstream lines(record);
  Outcome outcome;
  std::string line;
  if (!std::getline(lines, outcome.text) || !std::getline(lines, line)) {
    throw std::runtime_error("it gave no result");
  }
  outcome.is_right = line == "1";
  while (std::getline(lines, line)) {
    std::istringstream times(line);
    std::vector<Stamps>& rounds = outcome.blocks.emplace_back();
    for (Stamps next{}; times >> next.started >> next.arrived >> next.released >> next.done;) {
      rounds.push_back(next);
    }
  }
  return outcome;
}

}  // namespace block_sync
