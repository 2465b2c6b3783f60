#include "runtime/reporter.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace sim {

bool Reporter::append(const nlohmann::json& record) const {
  if (file_.empty()) return false;
  std::ofstream out(file_, std::ios::app);
  // A quoted source line may be in any encoding.
  out << record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n" << std::flush;
  return out.good();
}

void Reporter::report(const Fault& fault) {
  ++faults_;
  const std::string place = fault.where.file.empty()
                                ? fault.message
                                : fmt::format("{}:{}", fault.where.file, fault.where.line);
  if (!told_.insert(fault.kind + place).second) return;
  const std::string text = format_fault(fault);
  if (append({{"kind", fault.kind}, {"text", text}})) return;
  std::fflush(stdout);
  std::fputs(text.c_str(), stderr);
}

void Reporter::fail(const Fault& fault) {
  report(fault);
  std::fflush(nullptr);
  std::_Exit(fault.kind == "unsupported" ? 3 : 1);
}

}  // namespace sim
