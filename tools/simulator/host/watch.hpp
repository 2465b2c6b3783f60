/// @file
/// What the simulator sees of host code. This folder is part of the simulator and of the thin
/// runtime, so it works in the same way in a program of its own and in an answer's process.
#pragma once

#include <atomic>
#include <cstdint>

#include "memory/address_map.hpp"

namespace sim::host {

/// Fills new pinned and managed memory, and the bytes of a copy to the host that nothing wrote.
/// As a float it is a NaN.
inline constexpr std::uint32_t filler = 0xffc5a3e1;

enum class Event : std::uint8_t {
  reads_filler,
  writes_pinned_bytes,  ///< Fewer than 4 at once. It is told only the first time.
  reads_placeholder,
  writes_placeholder,
  uses_arrival,  ///< The target of an asynchronous copy.
  frees_pinned,  ///< With `free` or `delete`.
  reads_clock    ///< For the second time, with a launch in between.
};

/// Something that may be a mistake. The simulator judges it, and the thin runtime passes it on.
void tell(Event event, Address address);

struct Range {
  std::atomic<Address> start = 0;
  std::atomic<std::uint64_t> size = 0;

  [[gnu::always_inline]] [[nodiscard]] bool holds(Address address) const {
    return address - start.load(std::memory_order_relaxed) < size.load(std::memory_order_relaxed);
  }
};

/// What hooks/ looks at on each load and store.
struct Watch {
  Range placeholders;  ///< From the first to the last, with other variables between them.
  Range arrival;
  std::atomic<bool> has_written_pinned_bytes = false;
  void (*look_closer)(Address address, std::uint64_t size, bool is_write) = nullptr;
};

extern Watch watch;

/// For bytes that are written to a file. They may have padding, so only a stretch of filler counts.
void look_through(const void* start, std::uint64_t size);

/// Whether any code of this process has the hooks.
inline bool is_hooked = false;

/// Whether this thread runs the simulator's own code. `malloc` reads it, and with the usual model
/// the loader may call `malloc` to find a thread's variable.
[[gnu::tls_model("initial-exec")]] inline thread_local bool is_inside_call = false;

/// Notes the host's stand-in for a `__device__` variable.
void add_placeholder(const void* start, std::uint64_t size);

/// Whether this thread has launched a kernel since it last read a clock.
inline thread_local bool has_launched = false;

}  // namespace sim::host

/// The hooks look this up, since on a GPU there is no simulator.
extern "C" [[gnu::visibility("default")]] const sim::host::Watch* course_sim_host_watch();
