#include "exercise.hpp"

#include <cstring>

#include "checks/checks.hpp"
#include "checks/counts/counter.hpp"
#include "execution/scheduler.hpp"
#include "isa/isa.hpp"

namespace fuzz {
namespace {

struct FaultReader : sim::FaultSink {
  void report(const sim::Fault& fault) override { sim::format_fault(fault); }
};

/// Each wide parameter is a buffer of its own, and each other one a small number. The buffers count
/// as unwritten, which gives the checks the most to do.
std::vector<std::byte> arguments_for(const sim::Kernel& kernel, sim::GlobalMemory& memory,
                                     sim::Checks& checks) {
  std::vector<std::byte> bytes(kernel.parameter_bytes + 1);
  for (const sim::Field field : kernel.routines.front().parameters) {
    const sim::Region* const buffer =
        field.size == 8 ? memory.allocate(sim::Region::Kind::device, 8192) : nullptr;
    if (buffer != nullptr) checks.uninitialized.on_allocate(*buffer);
    const std::uint64_t value = buffer == nullptr ? 3 : buffer->address;
    std::memcpy(&bytes[field.offset], &value, std::min(field.size, 8U));
  }
  return bytes;
}

bool finishes(const sim::Kernel& kernel, sim::GlobalMemory& memory) {
  if (kernel.static_shared_bytes() > sim::device::shared_bytes_per_block) return false;
  FaultReader reader;
  sim::Checks checks(reader);
  std::vector<std::byte> arguments = arguments_for(kernel, memory, checks);
  const sim::Region parameters = sim::parameter_region(arguments.data(), kernel.parameter_bytes);

  CourseSimCounts counts{};
  sim::Counter counter(counts);
  sim::Launch launch{kernel, {{2, 1, 1}, {64, 1, 1}, 256}, parameters, memory, checks.observers()};
  launch.observers.push_back(&counter);
  sim::Frontier stream;
  checks.log.begin({}, stream);
  const std::optional<sim::Fault> fault = sim::run_launch(launch, {{}, 10'000});
  if (fault) reader.report(*fault);
  return !fault;
}

}  // namespace

Reach exercise(std::string_view text) {
  sim::GlobalMemory memory(1 << 24);
  try {
    sim::Module module(text, memory, sim::isa::decode);
    bool all_finish = true;
    for (const auto& [name, function] : module.syntax().functions) {
      if (function.is_kernel) all_finish &= finishes(module.kernel(name), memory);
    }
    if (!module.syntax().unreadable.empty()) return Reach::refused;
    return all_finish ? Reach::finished : Reach::stopped;
  } catch (const sim::Unsupported&) {
    return Reach::refused;
  }
}

}  // namespace fuzz
