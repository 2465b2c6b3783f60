#include "checks/races/race_report.hpp"

#include <fmt/format.h>

#include "program/polling.hpp"

namespace sim {
namespace {

using Strength = Ordering::Strength;

Ordering ordering_of(const Accessor& accessor) {
  return accessor.instruction() == nullptr ? Ordering{} : accessor.instruction()->ordering;
}

/// Says no more of who it is than it takes to tell the two sides apart.
std::string name_of(const Accessor& accessor, const Race& race) {
  const Work& work = *accessor.work;
  if (work.kernel == nullptr || !accessor.knows_thread) return work.name();
  const unsigned slot = accessor.stamp.slot();
  std::string name = "thread " + describe_point(point_in(work.shape.block, work.thread_of(slot)),
                                                work.shape.block);
  if (race.region->kind != Region::Kind::shared && volume(work.shape.grid) > 1) {
    const std::uint64_t block = work.block_of(slot, accessor.stamp.time()).block;
    name += " of block " + describe_point(point_in(work.shape.grid, block), work.shape.grid);
  }
  return race.later.work == race.earlier.work ? name : name + " of " + work.name();
}

const char* verb_of(const Accessor& accessor) {
  const Instruction* const instruction = accessor.instruction();
  if (instruction != nullptr && instruction->role == Role::atomic) return "updates";
  return accessor.writes ? "writes" : "reads";
}

template <typename Test>
bool has_instruction(const Accessor& accessor, Test test) {
  const Kernel* const kernel = accessor.work->kernel;
  return kernel != nullptr && std::any_of(kernel->code.begin(), kernel->code.end(), test);
}

bool reads_a_flag(const Instruction& instruction) {
  return instruction.reads_memory() && instruction.ordering.is_strong() &&
         !instruction.drops_result;
}

/// Whether the kernel seems to order its threads by flags or tickets.
bool uses_flags(const Accessor& accessor) { return has_instruction(accessor, reads_a_flag); }

bool follows_a_flag(const Accessor& accessor) {
  return std::any_of(accessor.work->kernel->code.data(), accessor.instruction(), reads_a_flag);
}

/// Whether both sides are steps of one `x += y`, or of the like.
bool is_one_update(const Race& race) {
  const Instruction* const own = race.later.instruction();
  const Instruction* const other = race.earlier.instruction();
  if (race.later.work != race.earlier.work || own == nullptr) return false;
  const Kernel& kernel = *race.later.work->kernel;
  const auto has_same_address = [&](const Instruction& instruction) {
    return instruction.offset == own->offset &&
           kernel.line_of(instruction) == kernel.line_of(*own) &&
           kernel.dataflow_of(instruction).address.offset ==
               kernel.dataflow_of(*own).address.offset;
  };
  return has_same_address(*other) &&
         has_instruction(race.later, [&](const Instruction& instruction) {
           return instruction.role == Role::load && has_same_address(instruction);
         });
}

/// Whether it is the one read that the optimiser leaves of a wait on an ordinary variable.
bool is_hoisted_wait(const Accessor& accessor) {
  const Kernel* const kernel = accessor.work->kernel;
  return kernel != nullptr &&
         std::any_of(kernel->loops.begin(), kernel->loops.end(), [&](const Loop& loop) {
           return loop.first == loop.last && hoisted_read(*kernel, loop) == accessor.instruction();
         });
}

/// What tells other threads of an access, in a kernel that uses flags.
struct Signal {
  const Instruction* at = nullptr;
  bool is_fenced = false;  ///< It releases, or a fence lies on the way to it.
};

/// The next atomic or volatile write in the code, coming round to the start as a loop would.
Signal signal_after(const Accessor& accessor) {
  const Kernel& kernel = *accessor.work->kernel;
  const std::size_t start = kernel.index_of(*accessor.instruction());
  bool is_fenced = false;
  for (std::size_t step = 1; step < kernel.code.size(); ++step) {
    const Instruction& next = kernel.code[(start + step) % kernel.code.size()];
    is_fenced |= next.ordering.releases && !next.ordering.is_block_scoped;
    if (next.is_signal() && next.role != Role::load && !next.changes_nothing)
      return {&next, is_fenced};
  }
  return {};
}

struct Advice {
  const char* missing;
  const char* fix;
  const Instruction* signal = nullptr;
};

Advice advice_on_scope(const Instruction* signal) {
  return {"a fence or a release with the scope of a block orders nothing between blocks",
          "use __threadfence(), or cuda::thread_scope_device, on both sides", signal};
}

Advice advice_on_flags(const Race& race) {
  const Signal signal = signal_after(race.earlier);
  if (signal.is_fenced) {
    return {"there is a fence, but the other thread did not wait for a signal that follows it",
            "check that the wait covers every block, that nothing is left over from an earlier "
            "round, and that __syncthreads() lies between the signalling thread and the others",
            signal.at};
  }
  const auto is_for_one_block = [](const Instruction& instruction) {
    return instruction.ordering.releases && instruction.ordering.is_block_scoped;
  };
  if (race.relation == Relation::other_block && has_instruction(race.earlier, is_for_one_block)) {
    return advice_on_scope(signal.at);
  }
  if (signal.at == nullptr) {
    return {"no fence orders the two, since its kernel signals by no atomic or volatile write",
            "raise the flag with an atomic or a volatile store, and put __threadfence() before it"};
  }
  return {"no fence orders the two",
          "an atomic alone orders nothing: put __threadfence() before the write that signals "
          "(after a __syncthreads(), if other threads wrote), and after the read that waits",
          signal.at};
}

/// Whether both sides are given code, and the answer's function was called to order them.
bool is_around_answer(const Race& race) {
  const auto is_given = [](const Accessor& side) {
    return side.instruction() != nullptr && !side.instruction()->is_answers;
  };
  return is_given(race.later) && is_given(race.earlier) &&
         has_instruction(race.later, [](const Instruction& any) { return any.is_answers; });
}

Advice advice_for(const Race& race) {
  const Ordering later = ordering_of(race.later);
  const Ordering earlier = ordering_of(race.earlier);
  if (race.relation == Relation::unacquired) {
    if (race.later.work->kernel->has_block_fence) return advice_on_scope(nullptr);
    return {"CUDA does not promise that the two are in order, and a cache may hold an old value",
            "put __threadfence() after the read of the flag, or make that read an acquire"};
  }
  if (is_hoisted_wait(race.later) || is_hoisted_wait(race.earlier)) {
    return {
        "an ordinary variable orders nothing, and the compiler reads it only once, before the loop",
        "to wait for another thread, use an atomic or volatile for the flag, and add fences"};
  }
  if (later.strength == Strength::atomic && earlier.strength == Strength::atomic) {
    return {"both are atomic, but one only within its own block",
            "use the plain atomic functions, or device scope, for what several blocks share"};
  }
  if (race.earlier.work->is_staged) {
    return {
        "a copy from pageable memory may return before its data has arrived, and the other stream "
        "does not wait for it",
        "call cudaDeviceSynchronize() after the copy, or use cudaMemcpyAsync in this stream"};
  }
  if (race.later.work->is_node && race.earlier.work->is_node) {
    return {"no edge of the graph orders the two nodes",
            "make one node depend on the other; in a capture, use one stream or an event"};
  }
  if (race.relation == Relation::other_work) {
    return {"it is in another stream, and nothing orders the two",
            "use one stream, or record an event in the first and have the second wait for it"};
  }
  if (later.strength == Strength::is_volatile && earlier.strength == Strength::is_volatile &&
      race.relation == Relation::other_lane) {
    return {"volatile does not order them: the lanes of a warp need not run in step",
            "put __syncwarp() between the reads and the writes of each step, or use shuffles"};
  }
  const bool is_far = race.relation == Relation::other_block;
  if (is_around_answer(race)) {
    if (is_far) return advice_on_flags(race);
    return {"no __syncthreads() separates the two",
            "your function needs a __syncthreads() that every thread of the block reaches"};
  }
  if (later.is_strong() != earlier.is_strong()) {
    return {"only one of the two is atomic or volatile, and nothing orders them",
            is_far ? "make both atomic, or for a flag both volatile; or set the value before the "
                     "launch and read it after"
                   : "put __syncthreads() between the plain access and the atomic ones"};
  }
  if (is_far && race.later.work->kernel->has_grid_sync) {
    return {"no grid.sync() separates the two",
            "synchronise the grid between the write and the read, and again before the next write"};
  }
  const bool has_flags =
      uses_flags(race.earlier) && (is_far || race.region->kind != Region::Kind::shared);
  // An update that a lock should guard has a signal before it. One that has none needs an atomic.
  if (is_one_update(race) && !(has_flags && follows_a_flag(race.later))) {
    return {"both threads read, change and write it, so one change can be lost",
            "use an atomic function such as atomicAdd, or give each thread a place of its own"};
  }
  if (has_flags) return advice_on_flags(race);
  if (is_far && race.later.work->shape.is_cooperative()) {
    return {"nothing orders two blocks, not even __syncthreads()",
            "this launch is cooperative, so put grid.sync() between the two"};
  }
  const bool are_both_writes = race.later.writes && race.earlier.writes;
  if (is_far) {
    return {"nothing orders two blocks, not even __syncthreads()",
            are_both_writes
                ? "check the index: each thread needs a place of its own, or an atomic"
                : "write to a second buffer, use an atomic, or split the work into two launches"};
  }
  const char* const missing = race.relation == Relation::other_lane
                                  ? "no __syncthreads() or __syncwarp() separates the two"
                                  : "no __syncthreads() separates the two";
  if (are_both_writes) {
    return {missing,
            "give each thread a place of its own, use an atomic, or put a barrier between them"};
  }
  if (race.region->kind == Region::Kind::shared) {
    return {missing,
            "put a barrier between the write and the read, and another before the next write"};
  }
  // With several blocks, the same two lines may well race between blocks too.
  return {
      missing,
      volume(race.later.work->shape.grid) == 1
          ? "put __syncthreads() between the read and the write, where every thread reaches it"
          : "if only threads of one block share this data, put __syncthreads() between the two; "
            "if other blocks use it too, write to a second buffer or use an atomic"};
}

}  // namespace

SourceLine Accessor::line() const {
  const SourceLine in_kernel =
      instruction() == nullptr ? SourceLine{} : work->kernel->line_of(*instruction());
  return in_kernel.file.empty() ? work->submitted_at.line() : in_kernel;
}

Fault explain_race(const Race& race) {
  const auto& [later, earlier, relation, region, offset, size] = race;
  const Advice advice = advice_for(race);
  std::string message =
      fmt::format(fmt::runtime(race.is_warning()
                                   ? "{} {} {} with no fence after the signal from {}, which {} it"
                                   : "{} {} {} while {} {} it"),
                  name_of(later, race), verb_of(later), describe_place(*region, offset, size),
                  name_of(earlier, race), verb_of(earlier));
  Fault fault = later.instruction() == nullptr
                    ? Fault{race.kind(), {}, std::move(message), advice.fix}
                    : later.work->kernel->fault_at(*later.instruction(), race.kind(),
                                                   std::move(message), advice.fix);
  fault.where = later.line();
  fault.other = earlier.line();
  fault.is_warning = race.is_warning();
  fault.notes.push_back(
      {fault.other,
       fmt::format("the {}{} is here; {}", later.writes == earlier.writes ? "other " : "",
                   earlier.writes ? "write" : "read", advice.missing)});
  if (advice.signal != nullptr) {
    fault.notes.push_back({earlier.work->kernel->line_of(*advice.signal),
                           "this seems to be the signal that should order them"});
  }
  for (const Accessor* side : {&earlier, &later}) {
    if (relation != Relation::other_work || side->instruction() == nullptr) continue;
    fault.notes.push_back(
        {side->work->submitted_at.line(), side->work->name() + " was launched here"});
  }
  add_history(fault, *region);
  return fault;
}

Fault explain_unfenced_value(const Race& race) {
  Fault fault = explain_race(race);
  if (race.is_warning()) return fault;
  const Signal signal = signal_after(race.earlier);
  fault.message = fmt::format(
      "{} reads {} after a signal from {}, but may not see what that thread wrote there",
      name_of(race.later, race), describe_place(*race.region, race.offset, race.size),
      name_of(race.earlier, race));
  fault.fix =
      "atomics on two different words can arrive in either order: put __threadfence() between the "
      "value and the signal, and again after the read of the signal";
  fault.notes = {{fault.other, "the value is written here; no fence of the right scope follows"}};
  if (signal.at != nullptr)
    fault.notes.push_back(
        {race.earlier.work->kernel->line_of(*signal.at), "this seems to be the signal"});
  return fault;
}

Fault explain_host_race(SourceLine where, bool host_writes, const Accessor& device,
                        const Region& region, std::uint64_t offset) {
  Fault fault{
      FaultKind::missing_host_sync, std::move(where),
      fmt::format("the host {} {} while {} may still be {} it", host_writes ? "writes" : "reads",
                  describe_place(region, offset, 1), device.work->name(),
                  device.writes ? "writing" : "reading"),
      "wait first, with cudaStreamSynchronize, cudaEventSynchronize or cudaDeviceSynchronize"};
  fault.notes.push_back({device.work->submitted_at.line(),
                         "it was started here, and the host has not waited for it"});
  add_history(fault, region);
  return fault;
}

}  // namespace sim
