#include "program/module.hpp"

#include <fmt/format.h>

#include <cstring>

#include "program/kernel_builder.hpp"
#include "ptx/parser.hpp"
#include "report/demangle.hpp"
#include "report/unsupported.hpp"

namespace sim {

Module::Module(std::string_view text, GlobalMemory& memory) : syntax_(ptx::parse(text)) {
  for (const ptx::Variable& variable : syntax_.variables) {
    if (variable.space != Space::global && variable.space != Space::constant) continue;
    Region::Kind kind = variable.managed ? Region::Kind::managed : Region::Kind::variable;
    if (variable.space == Space::constant) kind = Region::Kind::constant;
    const std::string name = plain_name(std::string(variable.name));
    Region* const region = memory.allocate(kind, variable.size);
    if (region == nullptr) {
      throw Unsupported(fmt::format("the variable {}, which is too large for the device", name));
    }
    region->name = name;
    variables_[variable.name] = region;
  }
  // Only now, since one variable may hold the address of a later one.
  for (const ptx::Variable& variable : syntax_.variables) initialise(variable);
}

void Module::initialise(const ptx::Variable& variable) {
  const Region* const region = this->variable(variable.name);
  if (region == nullptr) return;
  if (variable.initialiser.size() * variable.type.size > region->size) {
    throw Unsupported(fmt::format("the initialiser of {}, which is too long", region->name));
  }
  std::byte* element = region->data;
  for (const ptx::Term& term : variable.initialiser) {
    const std::optional<Address> base = term.name.empty() ? 0 : address_of(term.name);
    if (!base) {
      throw Unsupported(fmt::format("'{}' in the initialiser of {}", term.name, region->name));
    }
    const std::uint64_t value = *base + term.number.as(variable.type);
    std::memcpy(element, &value, variable.type.size);
    element += variable.type.size;
  }
}

const Kernel& Module::kernel(std::string_view name) {
  if (const auto known = kernels_.find(name); known != kernels_.end()) return known->second;
  const auto function = syntax_.functions.find(name);
  if (function == syntax_.functions.end() || !function->second.is_kernel) {
    throw Unsupported(fmt::format("the kernel {}, which is not in the program's PTX", name));
  }
  return kernels_.emplace(function->first, KernelBuilder(*this).build(function->second))
      .first->second;
}

Region* Module::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : found->second;
}

std::optional<Address> Module::address_of(std::string_view name) const {
  if (const Region* region = variable(name)) return region->address;
  const auto function = syntax_.functions.find(name);
  if (function == syntax_.functions.end()) return std::nullopt;
  return code_window + 16 * std::distance(syntax_.functions.begin(), function);
}

}  // namespace sim
