#include "host/heap.hpp"

#include <malloc.h>
#include <pthread.h>

#include <cerrno>
#include <cstdlib>
#include <map>
#include <mutex>

#include "host/watch.hpp"

extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* start, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* start);
}

namespace sim::host {
namespace {

using Sizes = std::map<Address, std::uint64_t>;

constinit std::mutex sizes_mutex;
[[gnu::tls_model("initial-exec")]] thread_local bool is_in_list = false;

Sizes& all_sizes() {
  static Sizes& sizes = []() -> Sizes& {
    const auto unlock = [] { sizes_mutex.unlock(); };
    pthread_atfork([] { sizes_mutex.lock(); }, unlock, unlock);
    return *new Sizes;
  }();
  return sizes;
}

/// Runs `use` on the list, unless it is the list itself that allocates.
template <typename Use>
void with_sizes(Use use) {
  if (!is_hooked || is_in_list) return;
  is_in_list = true;
  Sizes& sizes = all_sizes();
  {
    const std::lock_guard lock(sizes_mutex);
    use(sizes);
  }
  is_in_list = false;
}

void* noted(void* block, std::uint64_t size) {
  if (block == nullptr && size != 0) refused_bytes = size;
  if (block == nullptr || is_inside_call) return block;
  const auto start = reinterpret_cast<Address>(block);
  with_sizes([&](Sizes& sizes) {
    // What was freed inside a call is still listed.
    sizes.erase(sizes.lower_bound(start), sizes.upper_bound(start + size));
    sizes[start] = size;
  });
  return block;
}

void forget(void* block) {
  const auto start = reinterpret_cast<Address>(block);
  if (block == nullptr || is_inside_call) return;
  if (is_pinned_address(start)) tell(Event::frees_pinned, start);
  with_sizes([&](Sizes& sizes) { sizes.erase(start); });
}

}  // namespace

HeapBlock heap_block_at(Address address) {
  HeapBlock found;
  with_sizes([&](const Sizes& sizes) {
    const auto after = sizes.upper_bound(address);
    if (after == sizes.begin()) return;
    const auto [start, size] = *std::prev(after);
    if (address - start <= size) found = {start, size};
  });
  return found;
}

}  // namespace sim::host

using sim::host::noted;

#pragma GCC visibility push(default)
extern "C" {

void* malloc(std::size_t size) noexcept { return noted(__libc_malloc(size), size); }

void* calloc(std::size_t count, std::size_t size) noexcept {
  return noted(__libc_calloc(count, size), count * size);
}

void* realloc(void* start, std::size_t size) noexcept {
  sim::host::forget(start);
  return noted(__libc_realloc(start, size), size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return noted(__libc_memalign(alignment, size), size);
}

int posix_memalign(void** start, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  *start = aligned_alloc(alignment, size);
  return *start != nullptr ? 0 : ENOMEM;
}

void free(void* start) noexcept {
  sim::host::forget(start);
  __libc_free(start);
}

}  // extern "C"
#pragma GCC visibility pop
