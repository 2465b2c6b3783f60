#include "memory/region.hpp"

#include <fmt/format.h>

namespace sim {

Region parameter_region(void* arguments, std::uint64_t size) {
  return {Region::Kind::parameters, 0, size, static_cast<std::byte*>(arguments)};
}

std::string describe(const Region& region) {
  using Kind = Region::Kind;
  if (!region.name.empty()) return fmt::format("{} ({} bytes)", region.name, region.size);
  if (region.kind == Kind::local) return fmt::format("its local arrays ({} bytes)", region.size);
  if (region.kind == Kind::parameters) return fmt::format("its parameters ({} bytes)", region.size);
  const char* memory = region.kind == Kind::pinned ? "pinned" : "device";
  if (region.kind == Kind::managed) memory = "managed";
  return fmt::format("a {} buffer of {} bytes", memory, region.size);
}

std::string describe_place(const Region& region, std::uint64_t offset, unsigned access_size) {
  if (!region.name.empty() && region.size == access_size) return region.name;
  if (access_size == 1 || access_size > 8) {
    return fmt::format("byte {} of {}", offset, describe(region));
  }
  if (region.name.empty() || region.name.find(' ') != std::string::npos) {
    return fmt::format("element {} of {}", offset / access_size, describe(region));
  }
  return fmt::format("{}[{}]", region.name, offset / access_size);
}

void add_history(Fault& fault, const Region& region) {
  const auto add = [&](const HostStack& stack, const char* text) {
    const SourceLine where = stack.line();
    if (!where.file.empty()) fault.notes.push_back({where, text});
  };
  add(region.made_at, "the buffer was allocated here");
  add(region.freed_at, "and freed here");
}

}  // namespace sim
