#include "memory/global_memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <utility>

#include "memory/pages.hpp"

namespace sim {
namespace {

constexpr Address gap = Address{1} << 24;

/// Each region has pages of its own and some to spare, so that two never touch.
std::size_t mapped_size(std::uint64_t size) { return (size / page_size + 2) * page_size; }

/// Returns where the next pinned or managed region should lie.
void* next_pinned_place(std::uint64_t size) {
  static Address next = pinned_start;
  const Address place = std::exchange(next, next + (size / gap + 2) * gap);
  return next <= pinned_end ? reinterpret_cast<void*>(place) : nullptr;
}

}  // namespace

GlobalMemory::~GlobalMemory() {
  for (auto& [address, region] : regions_) {
    if (!region.is_freed() && !region.is_borrowed)
      Pages::unmap(region.data, mapped_size(region.size));
  }
}

Region* GlobalMemory::allocate(Region::Kind kind, std::uint64_t size) {
  const bool uses_device = kind != Region::Kind::pinned;
  if (size > (uses_device ? free_bytes() : 4 * capacity_ - pinned_bytes_)) return nullptr;
  if (next_address_ + size + 3 * gap > device_memory_end) return nullptr;
  const bool is_on_host = kind == Region::Kind::pinned || kind == Region::Kind::managed;
  void* const bytes = is_on_host ? mmap(next_pinned_place(size), mapped_size(size),
                                        PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                 : Pages::map(mapped_size(size));
  if (bytes == nullptr || bytes == MAP_FAILED) throw std::bad_alloc();

  Region region{kind, reinterpret_cast<Address>(bytes), size, static_cast<std::byte*>(bytes)};
  if (!region.is_on_host()) {
    region.address = next_address_ + gap;
    next_address_ = (region.address + size) / gap * gap + gap;
  }
  (uses_device ? device_bytes_ : pinned_bytes_) += size;
  return &(regions_[region.address] = region);
}

Region* GlobalMemory::borrow(void* bytes, std::uint64_t size) {
  const auto address = reinterpret_cast<Address>(bytes);
  const auto next = regions_.lower_bound(address);
  if (near(address) != nullptr || (next != regions_.end() && next->first - address < size)) {
    return nullptr;
  }
  Region& region = regions_[address];
  region = {Region::Kind::pinned, address, size, static_cast<std::byte*>(bytes)};
  region.is_borrowed = true;
  return &region;
}

bool GlobalMemory::revive(Region& region) {
  if (region.size > free_bytes()) return false;
  region.data = static_cast<std::byte*>(Pages::map(mapped_size(region.size)));
  if (region.data == nullptr) throw std::bad_alloc();
  region.freed_at = {};
  device_bytes_ += region.size;
  return true;
}

void GlobalMemory::free(Region& region) {
  if (region.is_borrowed) {
    const Address key = region.address;  // A copy, since erasing destroys the region.
    regions_.erase(key);
    return;
  }
  (region.kind == Region::Kind::pinned ? pinned_bytes_ : device_bytes_) -= region.size;
  if (region.is_on_host()) {
    // The addresses stay reserved: otherwise malloc could hand them out, and an ordinary array
    // would be taken for freed pinned memory.
    madvise(region.data, mapped_size(region.size), MADV_DONTNEED);
    mprotect(region.data, mapped_size(region.size), PROT_NONE);
  } else {
    Pages::unmap(region.data, mapped_size(region.size));
  }
  region.data = nullptr;
}

Region* GlobalMemory::near(Address address) {
  const auto after = regions_.upper_bound(address);
  if (after != regions_.begin()) {
    Region& before = std::prev(after)->second;
    Address reach = before.is_on_host() ? mapped_size(before.size) : before.size + gap / 2;
    if (before.is_borrowed) reach = before.size;
    if (address - before.address < reach) return &before;
  }
  if (after != regions_.end() && !after->second.is_on_host() && after->first - address <= gap / 2) {
    return &after->second;
  }
  return nullptr;
}

Region* GlobalMemory::holding(Address address, std::uint64_t length) {
  Region* const region = near(address);
  return region != nullptr && !region->is_freed() && region->covers(address, length) ? region
                                                                                     : nullptr;
}

void GlobalMemory::hand_over(Address address) {
  Region* const region = near(address);
  if (region == nullptr || !std::exchange(region->is_private, false)) return;
  // A larger buffer is taken to hold only numbers.
  constexpr std::uint64_t largest_table = 1 << 20;
  if (region->is_freed() || region->is_on_host() || region->size > largest_table) return;
  for (std::uint64_t offset = 0; offset + sizeof(Address) <= region->size;
       offset += sizeof(Address)) {
    Address word = 0;
    std::memcpy(&word, region->data + offset, sizeof word);
    if (is_device_address(word) && holding(word, 1) != nullptr) hand_over(word);
  }
}

std::vector<Region*> GlobalMemory::live_regions() {
  std::vector<Region*> live;
  for (auto& [address, region] : regions_) {
    if (!region.is_freed()) live.push_back(&region);
  }
  return live;
}

void GlobalMemory::add_placeholder(Address address, std::uint64_t size, std::string name) {
  placeholders_[address] = {size, std::move(name)};
}

const std::string* GlobalMemory::placeholder_at(Address address) const {
  const auto after = placeholders_.upper_bound(address);
  if (after == placeholders_.begin()) return nullptr;
  const auto& [start, variable] = *std::prev(after);
  return address - start < variable.first ? &variable.second : nullptr;
}

}  // namespace sim
