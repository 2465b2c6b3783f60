#include "program/module.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "program/kernel_builder.hpp"
#include "report/source_text.hpp"

namespace sim {

Module::Module(std::string_view text, GlobalMemory& memory, Decode decode, Author author,
               const Module* original)
    : text_(text), decode_(decode), author_(author), syntax_(ptx::parse(text)) {
  // Nothing is inlined then, not even an atomic, so the checks could not see what polls.
  if (syntax_.is_unoptimised && original == nullptr)
    throw Unsupported("code built with -G; use -lineinfo");
  std::vector<const ptx::Variable*> own;
  for (const ptx::Variable& variable : syntax_.variables) {
    if (variable.space != Space::global && variable.space != Space::constant) continue;
    // Each build numbers the compiler's own constants, such as `$str$1`, in its own way.
    const bool is_shared = original != nullptr && !variable.name.starts_with('$') &&
                           !variable.name.starts_with("__unnamed");
    if (Region* known = is_shared ? original->variable(variable.name) : nullptr) {
      variables_[variable.name] = known;
      continue;
    }
    own.push_back(&variable);
    Region::Kind kind = variable.managed ? Region::Kind::managed : Region::Kind::variable;
    if (variable.space == Space::constant) kind = Region::Kind::constant;
    const std::string name = plain_name(std::string(variable.name));
    Region* const region = memory.allocate(kind, variable.size);
    if (region == nullptr) {
      throw Unsupported(fmt::format("the variable {}, which is too large for the device", name));
    }
    region->name = name;
    region->is_private = !is_answers();
    variables_[variable.name] = region;
  }
  const Address code_start = code_window + (is_answers() ? window_size / 2 : 0) +
                             (original != nullptr ? window_size / 4 : 0);
  for (const auto& [name, function] : syntax_.functions) {
    const Address fresh = code_start + 16 * function_addresses_.size();
    const bool is_known = original != nullptr && original->function_addresses_.contains(name);
    function_addresses_.emplace(name, is_known ? original->function_addresses_.at(name) : fresh);
  }
  // Only now, since one variable may hold the address of a later one.
  for (const ptx::Variable* variable : own) initialise(*variable);
}

Module::~Module() = default;  // Here, so that its many containers are compiled only once.

void Module::reset_variables() {
  for (const auto& [name, region] : variables_) std::memset(region->data, 0, region->size);
  for (const ptx::Variable& variable : syntax_.variables) initialise(variable);
}

void Module::initialise(const ptx::Variable& variable) {
  const Region* const region = this->variable(variable.name);
  if (region == nullptr) return;
  const std::uint64_t element_size = variable.type.size;
  for (const auto& [index, term, mask] : variable.initialiser) {
    if (index >= region->size / element_size) {
      throw Unsupported(fmt::format("the initialiser of {}, which is too long", region->name));
    }
    const std::optional<Address> base = term.name.empty() ? 0 : address_of(term.name);
    if (!base) {
      throw Unsupported(fmt::format("'{}' in the initialiser of {}", term.name, region->name));
    }
    const std::uint64_t value =
        ((*base + term.number.as(variable.type)) & mask) >> (std::countr_zero(mask) % 64);
    std::memcpy(region->data + index * element_size, &value, element_size);
  }
}

void Module::require_readable(std::string_view name) const {
  const auto found = syntax_.unreadable.find(name);
  if (found != syntax_.unreadable.end()) throw Unsupported(found->second);
}

const Kernel& Module::kernel(std::string_view name) {
  if (const auto known = kernels_.find(name); known != kernels_.end()) return known->second;
  require_readable(name);
  const auto function = syntax_.functions.find(name);
  if (function == syntax_.functions.end() || !function->second.is_kernel) {
    throw Unsupported(fmt::format("the kernel {}, which is not in the program's PTX", name));
  }
  return kernels_.emplace(function->first, KernelBuilder(*this, decode_).build(function->second))
      .first->second;
}

Region* Module::variable(std::string_view name) const {
  require_readable(name);
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : found->second;
}

std::optional<Address> Module::address_of(std::string_view name) const {
  if (const Region* region = variable(name)) return region->address;
  const auto function = function_addresses_.find(name);
  if (function == function_addresses_.end()) return std::nullopt;
  return function->second;
}

}  // namespace sim
