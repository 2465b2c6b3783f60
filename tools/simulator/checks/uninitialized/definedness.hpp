/// @file
/// Which bits of one region hold a value.
#pragma once

#include <optional>

#include "checks/uninitialized/taint.hpp"
#include "memory/region.hpp"
#include "memory/span.hpp"
#include "memory/zeroed_array.hpp"

namespace sim {

/// Takes no memory while the region is all unwritten or, in the end, all written. The host's writes
/// cannot be seen, so a word of pinned or managed memory is unwritten while it holds host::filler.
class Definedness {
 public:
  Definedness(const Region& region, bool starts_defined)
      : region_(region),
        undefined_bytes_(starts_defined ? 0 : region.size),
        is_blank_(!starts_defined && !region.is_on_host()) {}

  [[nodiscard]] bool is_whole() const { return undefined_bytes_ == 0; }

  /// True if nothing at all has been written.
  [[nodiscard]] bool is_blank() const { return is_blank_; }

  /// False if no computed garbage has ever been stored.
  [[nodiscard]] bool may_hold_garbage() const { return !is_whole() && has_computed_; }

  /// A quick test, which does not know what the host has written.
  [[nodiscard]] bool is_defined(std::uint64_t offset, std::uint64_t size) const;

  /// For 4 bytes of device memory: whether no bit of them holds a value.
  [[nodiscard]] bool is_unwritten_word(std::uint64_t offset) const;

  /// Whether host code has written less than a word to pinned or managed memory.
  static inline bool host_writes_bytes = false;

  /// Takes in what the host has written to these bytes.
  void catch_up(std::uint64_t offset, std::uint64_t size);

  /// Makes `size` bytes at `offset` as defined as those at `from_offset` in `from`.
  void copy(std::uint64_t offset, const Definedness& from, std::uint64_t from_offset,
            std::uint64_t size);

  /// The copy that last brought unwritten bytes from pinned or managed memory, if any has.
  HostStack uploaded_at;

  /// Up to 8 bytes.
  [[nodiscard]] Taint read(std::uint64_t offset, unsigned size) const;
  void write(std::uint64_t offset, unsigned size, Taint taint);

  void define(std::uint64_t offset, std::uint64_t size);

  /// Makes everything unwritten again, for the next block's shared memory.
  void reset();

  /// The first byte of `span` whose undefined bits a kernel stored, and which passes `test`.
  template <typename Test>
  [[nodiscard]] std::optional<std::uint64_t> find_stored(const Span& span, Test test) const {
    for (std::uint64_t row = 0; traces_ && row < span.height; ++row) {
      for (std::uint64_t byte = span.row(row); byte < span.row(row) + span.width; ++byte) {
        if (defined_[byte] != 0xff && traces_[byte].origin != 0 && test(traces_[byte])) return byte;
      }
    }
    return std::nullopt;
  }

 private:
  void make_map();
  [[nodiscard]] bool host_has_written(std::uint64_t byte) const;

  const Region& region_;
  std::uint64_t undefined_bytes_;
  bool is_blank_;
  ZeroedArray<std::uint8_t> defined_;
  ZeroedArray<Taint::Trace> traces_;
  bool has_computed_ = false;
};

}  // namespace sim
