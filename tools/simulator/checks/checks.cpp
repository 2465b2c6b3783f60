#include "checks/checks.hpp"

namespace sim {

Checks::Checks(FaultSink& sink, bool on)
    : are_on(on), addresses(sink), meetings(sink), races(log, sink), uninitialized(sink) {}

Checks::~Checks() = default;  // Here, so that its many containers are compiled only once.

std::vector<Observer*> Checks::observers() {
  if (!are_on) return {};
  return {&addresses, &meetings, &races, &uninitialized};
}

void Checks::on_transfer(const Region& region, const Span& span, bool writes) {
  if (are_on) races.on_transfer(region, span, writes);
}

}  // namespace sim
