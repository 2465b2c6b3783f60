// The part of UninitializedCheck that follows local variables, in a rehearsal.
#include "checks/uninitialized/uninitialized_check.hpp"

namespace sim {

void UninitializedCheck::enter_routine(const Warp& warp, const Instruction& first, LaneMask lanes) {
  const Kernel& kernel = warp.launch->kernel;
  const Routine& routine = kernel.routine_holding(kernel.index_of(first));
  if (routine.is_unoptimised) trace(warp).enter(warp, routine, lanes);
}

/// nvcc's own moves have no useful line, so the origin is the first other use.
void UninitializedCheck::name_unset_registers(const Warp& warp, const Instruction& use,
                                              LaneMask lanes) {
  WarpTaint& taint = *taint_of(warp);
  const auto name = [&](Slot source) {
    for_each_lane(lanes & taint.lanes(source), [&](unsigned lane) {
      const Taint value = taint.get(source, lane);
      if (value.trace.origin != 0 ||
          warp.launch->kernel.provenance_of(use).opcode.starts_with("mov"))
        return;
      taint.set(source, lane, {value.bits, origins_.of_register(warp, use, lane)});
    });
  };
  name(use.guard);
  name(warp.launch->kernel.dataflow_of(use).address);
  for (const Slot source : warp.launch->kernel.dataflow_of(use).sources) name(source);
}

/// A plain copy may be of a struct's padding, or of a member that nobody will use.
void UninitializedCheck::forbid_leaving(const Access& access, const Region& region, Taint value) {
  if (!follows_locals_ || region.kind == Region::Kind::local || region.kind == Region::Kind::shared)
    return;
  const std::uint64_t all = bits_of_size(access.instruction->type.size);
  const bool is_element =
      origins_.extent(value.trace) == Origins::Extent::no_padding && (value.bits & all) == all;
  if (is_element || (value.trace.is_computed != 0 && (value.bits & all) != 0)) {
    add_finding(*access.warp, *access.instruction, value, "is stored in global memory");
  }
}

}  // namespace sim
