/// @file
/// Tells faults: on standard error, or as JSON lines in a file for the course tool.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>

#include "report/fault.hpp"

namespace sim {

class Reporter : public FaultSink {
 public:
  /// With no `file`, faults go to standard error.
  explicit Reporter(std::string file) : file_(std::move(file)) {}

  /// Counts the fault, and tells it unless one of its kind has been told for that line.
  void report(const Fault& fault) override;

  /// Tells the fault and ends the program: with 3 if it is `unsupported`, otherwise with 1.
  [[noreturn]] void fail(const Fault& fault);

  /// Adds a line to the file. Returns false if there is none, or it cannot be written.
  bool append(const nlohmann::json& record) const;

  [[nodiscard]] std::uint64_t faults() const { return faults_; }

 private:
  std::string file_;
  std::set<std::string> told_;
  std::uint64_t faults_ = 0;
};

}  // namespace sim
