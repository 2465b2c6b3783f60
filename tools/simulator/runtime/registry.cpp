#include "runtime/registry.hpp"

#include "isa/isa.hpp"
#include "ptx/fat_binary.hpp"
#include "report/source_text.hpp"
#include "runtime/runtime.hpp"

namespace sim {

Module& Registry::module_of(Unit& unit) {
  if (unit.module == nullptr) {
    unit.module = &modules_.emplace_back(ptx::find_ptx(ptx::unwrap_fat_binary(unit.fat_binary)),
                                         memory_, isa::decode);
  }
  return *unit.module;
}

void Registry::reload() {
  for (Unit& unit : units_) {
    if (!unit.has_managed_variables) unit.module = nullptr;
  }
  for (auto& [address, kernel] : kernels) kernel.dynamic_shared_limit.reset();
}

const Kernel* Registry::kernel_at(const void* host_address) {
  const auto found = kernels.find(host_address);
  if (found == kernels.end()) return nullptr;
  return &module_of(*found->second.unit).kernel(found->second.name);
}

Region* Registry::variable_at(const void* host_address) {
  const auto found = variables.find(host_address);
  if (found == variables.end()) return nullptr;
  return module_of(*found->second.unit).variable(found->second.name);
}

}  // namespace sim

using sim::Registry, sim::Runtime;

// nvcc's generated code calls these. The toolkit's crt/host_runtime.h has their signatures.
extern "C" {

Registry::Unit* __cudaRegisterFatBinary(void* fat_binary) {
  return sim::exclusively([&](Runtime& state) { return &state.registry.add_unit(fat_binary); });
}

void __cudaRegisterFatBinaryEnd(Registry::Unit* /*unit*/) {}
void __cudaUnregisterFatBinary(Registry::Unit* /*unit*/) {}
char __cudaInitModule(Registry::Unit* /*unit*/) { return 1; }

void __cudaRegisterFunction(Registry::Unit* unit, const char* host_function,
                            char* /*device_function*/, const char* name, int /*thread_limit*/,
                            uint3* /*thread*/, uint3* /*block*/, dim3* /*block_size*/,
                            dim3* /*grid_size*/, int* /*warp_size*/) {
  sim::exclusively([&](Runtime& state) { state.registry.kernels[host_function] = {unit, name}; });
}

void __cudaRegisterVar(Registry::Unit* unit, char* host_variable, char* /*device_address*/,
                       const char* name, int /*is_extern*/, size_t size, int /*is_constant*/,
                       int /*is_global*/) {
  sim::exclusively([&](Runtime& state) {
    state.registry.variables[host_variable] = {unit, name};
    state.memory.add_placeholder(reinterpret_cast<sim::Address>(host_variable), size,
                                 sim::plain_name(name));
  });
}

void __cudaRegisterManagedVar(Registry::Unit* unit, void** host_pointer, char* /*device_address*/,
                              const char* name, int /*is_extern*/, size_t /*size*/,
                              int /*is_constant*/, int /*is_global*/) {
  sim::exclusively([&](Runtime& state) {
    unit->has_managed_variables = true;
    state.registry.variables[host_pointer] = {unit, name};
    const sim::Region* const region = state.registry.variable_at(host_pointer);
    if (region == nullptr) return;
    *host_pointer = region->data;
    state.registry.variables[region->data] = {unit, name};
  });
}

}  // extern "C"
