// Stands in front of the C library's clocks, which std::chrono and omp_get_wtime read too.
#include <dlfcn.h>
#include <sys/time.h>

#include <ctime>
#include <utility>

#include "host/watch.hpp"

namespace sim::host {
namespace {

void note_reading() {
  static thread_local bool has_read = false;
  if (is_inside_call || !is_hooked) return;
  const bool was_started = std::exchange(has_read, true);
  if (std::exchange(has_launched, false) && was_started) tell(Event::reads_clock, 0);
}

template <typename Result, typename... Arguments>
Result read_clock(const char* name, Arguments... arguments) {
  static void* const next = dlsym(RTLD_NEXT, name);  // No two clocks have the same signature.
  note_reading();
  return reinterpret_cast<Result (*)(Arguments...)>(next)(arguments...);
}

}  // namespace
}  // namespace sim::host

#pragma GCC visibility push(default)
extern "C" {

int clock_gettime(clockid_t which, timespec* time) noexcept {
  return sim::host::read_clock<int>(__func__, which, time);
}

int gettimeofday(timeval* time, void* zone) noexcept {
  return sim::host::read_clock<int>(__func__, time, zone);
}

clock_t clock() noexcept { return sim::host::read_clock<clock_t>(__func__); }

}  // extern "C"
#pragma GCC visibility pop
