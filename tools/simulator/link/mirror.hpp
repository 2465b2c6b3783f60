/// @file
/// Copies of the other process's pages. The two processes share no memory: a page is fetched when
/// it is first touched, and what was changed in it goes back with the next call or reply.
#pragma once

#include <sys/mman.h>

#include <map>
#include <new>

#include "link/channel.hpp"
#include "memory/address_map.hpp"

namespace sim::link {

/// Bytes of the receiver's. Only those that differ between `before` and `after` were written.
struct Change {
  Address address;
  std::string_view before;
  std::string_view after;

  static Change next_in(Message& changes) {
    const Change change{changes.get<Address>(), changes.get_bytes(), changes.get_bytes()};
    if (change.before.size() != change.after.size()) throw Garbled();
    return change;
  }

  void add_to(Message& changes) const {
    if (before != after) changes.put(address).put_bytes(before).put_bytes(after);
  }

  void apply_to(void* bytes) const {
    const char* const old = before.data();
    const char* const fresh = after.data();
    for (std::size_t i = 0, size = after.size(); i < size; ++i) {
      if (old[i] != fresh[i]) static_cast<char*>(bytes)[i] = fresh[i];
    }
  }
};

class Mirror {
 public:
  [[nodiscard]] bool holds(Address here) const { return pages_.contains(page_start(here)); }

  /// Shows `bytes`, which the other process has at `there`, in the page that starts at `here`.
  void open(Address here, Address there, std::string_view bytes) {
    if (bytes.size() != page_size) throw Garbled();
    // It is filled elsewhere first, so that no other thread sees it empty.
    void* const page =
        mmap(nullptr, page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw std::bad_alloc();
    std::memcpy(page, bytes.data(), page_size);
    mremap(page, page_size, page_size, MREMAP_MAYMOVE | MREMAP_FIXED, here);
    pages_[here] = {there, std::string(bytes)};
  }

  /// Closes every page, and returns the changes.
  Message close() {
    Message changes;
    for (const auto& [here, page] : pages_) {
      auto* const bytes = reinterpret_cast<char*>(here);
      mprotect(bytes, page_size, PROT_READ);  // Another thread may still be writing.
      Change{page.there, page.before, {bytes, page_size}}.add_to(changes);
      munmap(bytes, page_size);
    }
    pages_.clear();
    return changes;
  }

 private:
  struct Page {
    Address there = 0;
    std::string before;
  };

  std::map<Address, Page> pages_;
};

}  // namespace sim::link
