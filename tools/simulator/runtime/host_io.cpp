// Stands in front of the C library's input and output. The kernel raises no signal for a buffer on
// a guarded page: it fails the call. So these show the buffer to the guard first.
#include <dlfcn.h>
#include <sys/uio.h>

#include <cstdio>

#include "runtime/runtime.hpp"

namespace {

void show_buffer(const void* buffer, std::size_t size, bool is_written) {
  if (sim::started_runtime == nullptr || sim::is_inside_call) return;
  const auto address = reinterpret_cast<sim::Address>(buffer);
  // A device pointer would also only fail the call. Following it gets the usual report.
  if (sim::is_device_address(address) && size > 0)
    static_cast<void>(*static_cast<const volatile char*>(buffer));
  if (!is_written && sim::host::is_hooked && sim::runtime().guard.is_idle())
    sim::host::look_through(buffer, size);
  if (sim::runtime().guard.is_idle()) return;
  sim::exclusively([&](sim::Runtime& state) {
    if (const sim::Region* region = state.memory.near(address)) {
      state.guard.on_system_call(*region, address, size, is_written);
    }
  });
}

template <typename Result, typename... Arguments>
Result call_next(void*& next, const char* name, Arguments... arguments) {
  if (next == nullptr) next = dlsym(RTLD_NEXT, name);
  return reinterpret_cast<Result (*)(Arguments...)>(next)(arguments...);
}

}  // namespace

// The C library's headers may define these names inline, so each gets its own through a label.
#define STAND_IN(Result, name, parameters, shown, ...)         \
  extern "C" Result stand_in_for_##name parameters asm(#name); \
  Result stand_in_for_##name parameters {                      \
    static void* next = nullptr;                               \
    shown;                                                     \
    return call_next<Result>(next, #name, __VA_ARGS__);        \
  }

// clang-format off
STAND_IN(ssize_t, read, (int file, void* to, size_t size),
         show_buffer(to, size, true), file, to, size)
STAND_IN(ssize_t, write, (int file, const void* from, size_t size),
         show_buffer(from, size, false), file, from, size)
STAND_IN(ssize_t, pread, (int file, void* to, size_t size, off_t at),
         show_buffer(to, size, true), file, to, size, at)
STAND_IN(ssize_t, pread64, (int file, void* to, size_t size, off_t at),
         show_buffer(to, size, true), file, to, size, at)
STAND_IN(ssize_t, pwrite, (int file, const void* from, size_t size, off_t at),
         show_buffer(from, size, false), file, from, size, at)
STAND_IN(ssize_t, pwrite64, (int file, const void* from, size_t size, off_t at),
         show_buffer(from, size, false), file, from, size, at)
STAND_IN(ssize_t, writev, (int file, const iovec* parts, int count),
         for (int i = 0; i < count; ++i) show_buffer(parts[i].iov_base, parts[i].iov_len, false),
         file, parts, count)
STAND_IN(size_t, fread, (void* to, size_t size, size_t count, FILE* file),
         show_buffer(to, size * count, true), to, size, count, file)
STAND_IN(size_t, fwrite, (const void* from, size_t size, size_t count, FILE* file),
         show_buffer(from, size * count, false), from, size, count, file)

// With _FORTIFY_SOURCE, which Ubuntu's compiler sets, the reads go by these names.
STAND_IN(ssize_t, __read_chk, (int file, void* to, size_t size, size_t room),
         show_buffer(to, size, true), file, to, size, room)
STAND_IN(ssize_t, __pread_chk, (int file, void* to, size_t size, off_t at, size_t room),
         show_buffer(to, size, true), file, to, size, at, room)
STAND_IN(ssize_t, __pread64_chk, (int file, void* to, size_t size, off_t at, size_t room),
         show_buffer(to, size, true), file, to, size, at, room)
STAND_IN(size_t, __fread_chk, (void* to, size_t room, size_t size, size_t count, FILE* file),
         show_buffer(to, size * count, true), to, room, size, count, file)
// clang-format on
