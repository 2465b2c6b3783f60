// With -fsanitize=thread, the compiler calls one of these functions before each load and store of
// host code. They take the place of ThreadSanitizer's own library, and show the simulator the few
// accesses that may be a mistake. They are linked into the program, and on a GPU they do nothing.
#include <dlfcn.h>

#include <algorithm>

#include "host/watch.hpp"

namespace {

const sim::host::Watch* watch = nullptr;

[[gnu::always_inline]] inline void look(const void* place, std::uint64_t size, bool is_write) {
  if (watch == nullptr || size == 0) return;
  const auto address = reinterpret_cast<sim::Address>(place);
  // Only a byte that the program is about to read may be read here: the others may be in use.
  const auto filler_byte = static_cast<char>(sim::host::filler >> address % 4 * 8);
  const bool is_first_pinned_byte =
      is_write && size < 4 && sim::is_pinned_address(address) && !watch->has_written_pinned_bytes;
  if (is_first_pinned_byte || watch->placeholders.holds(address) || watch->arrival.holds(address) ||
      (!is_write && *static_cast<const char*>(place) == filler_byte)) {
    watch->look_closer(address, size, is_write);
  }
}

__extension__ using Wide = unsigned __int128;

/// Atomics on 16 bytes take turns, as they may in libatomic. Returns the old value.
template <typename Change>
Wide update_wide(Wide* place, Change change) {
  static std::atomic_flag is_busy;
  while (is_busy.test_and_set()) {
  }
  const Wide old = *place, fresh = change(old);
  if (fresh != old) *place = fresh;
  is_busy.clear();
  return old;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): the compiler sets these
// signatures.
#define ACCESSES(size)                                              \
  void __tsan_read##size(void* place) { look(place, size, false); } \
  void __tsan_write##size(void* place) { look(place, size, true); }

#define UPDATE(bits, Type, name, builtin)                           \
  Type __tsan_atomic##bits##_##name(Type* place, Type value, int) { \
    return __atomic_##builtin(place, value, __ATOMIC_SEQ_CST);      \
  }

#define SWAP(bits, Type, name)                                                           \
  bool __tsan_atomic##bits##_##name(Type* place, Type* expected, Type value, int, int) { \
    return __atomic_compare_exchange_n(place, expected, value, false, __ATOMIC_SEQ_CST,  \
                                       __ATOMIC_SEQ_CST);                                \
  }

// The compiler also replaces each atomic operation with a call.
#define ATOMICS(bits, Type)                                        \
  Type __tsan_atomic##bits##_load(Type* place, int) {              \
    return __atomic_load_n(place, __ATOMIC_SEQ_CST);               \
  }                                                                \
  void __tsan_atomic##bits##_store(Type* place, Type value, int) { \
    __atomic_store_n(place, value, __ATOMIC_SEQ_CST);              \
  }                                                                \
  UPDATE(bits, Type, exchange, exchange_n)                         \
  UPDATE(bits, Type, fetch_add, fetch_add)                         \
  UPDATE(bits, Type, fetch_sub, fetch_sub)                         \
  UPDATE(bits, Type, fetch_and, fetch_and)                         \
  UPDATE(bits, Type, fetch_or, fetch_or)                           \
  UPDATE(bits, Type, fetch_xor, fetch_xor)                         \
  UPDATE(bits, Type, fetch_nand, fetch_nand)                       \
  SWAP(bits, Type, compare_exchange_strong)                        \
  SWAP(bits, Type, compare_exchange_weak)

extern "C" {

int __real_memcmp(const void* first, const void* second, std::size_t size);

void __tsan_init() {
  void* const find = dlsym(RTLD_DEFAULT, "course_sim_host_watch");
  if (find != nullptr) watch = reinterpret_cast<decltype(&course_sim_host_watch)>(find)();
}

// The linker's --wrap leads the program's calls here.
int __wrap_memcmp(const void* first, const void* second, std::size_t size) {
  const auto* const a = static_cast<const unsigned char*>(first);
  const auto* const b = static_cast<const unsigned char*>(second);
  const int order = __real_memcmp(a, b, size);
  if (watch == nullptr || order == 0) return order;
  const std::size_t same = std::mismatch(a, a + size, b).first - a;  // The rest has no bearing.
  for (const auto* side : {a, b}) look(side + same, 1, false);
  return order;
}

void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit(void* /*unused*/) {}
void __tsan_vptr_update(void* /*place*/, void* /*table*/) {}
void __tsan_read_range(void* place, std::size_t size) { look(place, size, false); }
void __tsan_write_range(void* place, std::size_t size) { look(place, size, true); }
void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) {}

#define WIDE_UPDATE(name, result)                                                 \
  Wide __tsan_atomic128_##name(Wide* place, Wide value, int) {                    \
    return update_wide(place, [&]([[maybe_unused]] Wide old) { return result; }); \
  }

Wide __tsan_atomic128_load(Wide* place, int /*order*/) {
  return update_wide(place, [](Wide old) { return old; });
}

bool __tsan_atomic128_compare_exchange_strong(Wide* place, Wide* expected, Wide value, int, int) {
  const Wide wanted = *expected;
  *expected = update_wide(place, [&](Wide old) { return old == wanted ? value : old; });
  return *expected == wanted;
}

[[gnu::alias("__tsan_atomic128_compare_exchange_strong")]] bool
__tsan_atomic128_compare_exchange_weak(Wide*, Wide*, Wide, int, int);

// clang-format off
WIDE_UPDATE(store, value) WIDE_UPDATE(exchange, value) WIDE_UPDATE(fetch_add, old + value)
WIDE_UPDATE(fetch_sub, old - value) WIDE_UPDATE(fetch_and, old & value)
WIDE_UPDATE(fetch_or, old | value) WIDE_UPDATE(fetch_xor, old ^ value)
ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16)
ATOMICS(8, std::uint8_t) ATOMICS(16, std::uint16_t) ATOMICS(32, std::uint32_t) ATOMICS(64, std::uint64_t)
// clang-format on

}  // extern "C"
// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)
