// The linker's --wrap leads the tests' allocations here, and not the simulator's.
#include "judge/arrays.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>

extern "C" {
void __real_free(void* start);
}

namespace course::judge {
namespace {

struct Block {
  char* start;
  std::size_t size;
};

// An array, since a container would allocate. Most blocks are freed soon, so searches start at the
// end.
constinit std::mutex blocks_mutex;
constinit Block* blocks = nullptr;
constinit std::size_t block_count = 0;
constinit std::size_t block_room = 0;

/// The bytes are zero, or they would show the answer what was there before.
void* allocate(std::size_t size) {
  auto* const start = static_cast<char*>(std::calloc(size + 1, 1));
  if (start == nullptr) return nullptr;
  const std::lock_guard lock(blocks_mutex);
  if (block_count == block_room) {
    block_room = 2 * block_room + 256;
    void* const larger = std::realloc(blocks, block_room * sizeof(Block));
    if (larger == nullptr) std::abort();
    blocks = static_cast<Block*>(larger);
  }
  blocks[block_count++] = {start, size};
  return start;
}

void release(void* start) {
  const std::lock_guard lock(blocks_mutex);
  for (std::size_t i = block_count; i-- > 0;) {
    if (blocks[i].start != start) continue;
    std::memmove(&blocks[i], &blocks[i + 1], (--block_count - i) * sizeof(Block));
    break;
  }
  __real_free(start);
}

void* allocate_or_throw(std::size_t size) {
  if (void* const start = allocate(size)) return start;
  throw std::bad_alloc();
}

}  // namespace

std::span<char> block_around(const void* pointer) {
  const std::lock_guard lock(blocks_mutex);
  for (std::size_t i = block_count; i-- > 0;) {
    const auto [start, size] = blocks[i];
    if (pointer >= start && pointer <= start + size) return {start, size};
  }
  return {};
}

}  // namespace course::judge

extern "C" {
void* __wrap_malloc(std::size_t size) { return course::judge::allocate(size); }
void* __wrap__Znwm(std::size_t size) { return course::judge::allocate_or_throw(size); }
void* __wrap__Znam(std::size_t size) { return course::judge::allocate_or_throw(size); }
void __wrap_free(void* start) { course::judge::release(start); }
void __wrap__ZdlPv(void* start) { course::judge::release(start); }
void __wrap__ZdaPv(void* start) { course::judge::release(start); }
void __wrap__ZdlPvm(void* start) { course::judge::release(start); }
void __wrap__ZdaPvm(void* start) { course::judge::release(start); }
}
