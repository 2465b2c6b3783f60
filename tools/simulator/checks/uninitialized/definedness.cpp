#include "checks/uninitialized/definedness.hpp"

#include <cstring>

#include "host/watch.hpp"

namespace sim {

bool Definedness::is_defined(std::uint64_t offset, std::uint64_t size) const {
  if (!defined_) return is_whole();
  for (std::uint64_t done = 0; done < size; done += 8) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &defined_[offset + done], sizeof bits);
    if ((~bits & bits_of_size(std::min<std::uint64_t>(size - done, 8))) != 0) return false;
  }
  return true;
}

bool Definedness::is_unwritten_word(std::uint64_t offset) const {
  constexpr std::uint32_t no_bits = 0;
  return defined_ ? std::memcmp(&defined_[offset], &no_bits, sizeof no_bits) == 0 : !is_whole();
}

bool Definedness::host_has_written(std::uint64_t byte) const {
  if (!region_.is_on_host()) return false;
  const auto* const words = reinterpret_cast<const std::uint32_t*>(region_.data);
  const std::uint64_t word = byte / 4;
  if (words[word] != host::filler) return true;
  // A word may be the filler by chance: among many random ones, or if only one byte of it was
  // written. Then it takes a whole stretch of filler, and for a last few bytes the word before.
  if (region_.size < 4 && host_writes_bytes) return true;
  constexpr std::uint64_t few_bytes = 64 << 10, stretch = 16;
  if (region_.size <= few_bytes && !host_writes_bytes)
    return byte >= region_.size / 4 * 4 && word > 0 && words[word - 1] != host::filler;
  const std::uint64_t last = std::min(word / stretch * stretch + stretch, (region_.size + 3) / 4);
  return std::any_of(words + last - std::min(last, stretch), words + last,
                     [](std::uint32_t each) { return each != host::filler; });
}

void Definedness::catch_up(std::uint64_t offset, std::uint64_t size) {
  if (!region_.is_on_host() || traces_ || is_defined(offset, size)) return;
  for (std::uint64_t start = offset, end = offset + size; start < end;) {
    std::uint64_t next = start;
    while (next < end && host_has_written(next)) next = next / 4 * 4 + 4;
    if (next > start) define(start, std::min(next, end) - start);
    start = next / 4 * 4 + 4;
  }
}

void Definedness::copy(std::uint64_t offset, const Definedness& from, std::uint64_t from_offset,
                       std::uint64_t size) {
  if (from.is_whole()) return define(offset, size);
  if (!from.defined_ && is_blank_) return;
  if (from.traces_ || traces_ || region_.is_on_host()) {
    for (std::uint64_t done = 0; done < size; done += 4) {
      const auto part = static_cast<unsigned>(std::min<std::uint64_t>(4, size - done));
      write(offset + done, part,
            from.is_defined(from_offset + done, part) ? Taint{}
                                                      : from.read(from_offset + done, part));
    }
    return;
  }
  is_blank_ = false;
  make_map();
  std::uint8_t* const bytes = &defined_[offset];
  undefined_bytes_ += std::count(bytes, bytes + size, 0xff);
  if (from.defined_) {
    std::memmove(bytes, &from.defined_[from_offset], size);
  } else {
    std::memset(bytes, 0, size);
  }
  undefined_bytes_ -= std::count(bytes, bytes + size, 0xff);
  if (is_whole()) defined_ = {};
}

Taint Definedness::read(std::uint64_t offset, unsigned size) const {
  Taint taint;
  for (unsigned index = 0; index < size && !is_whole(); ++index) {
    const std::uint64_t byte = offset + index;
    const Taint part{defined_ ? 0xffU ^ defined_[byte] : 0xff,
                     traces_ ? traces_[byte] : Taint::Trace{}};
    if (part && (part.trace.origin != 0 || !host_has_written(byte))) taint.insert(part, index);
  }
  return taint;
}

void Definedness::make_map() {
  if (defined_) return;
  defined_ = ZeroedArray<std::uint8_t>(region_.size + 8);  // `is_defined` reads whole words.
  if (is_whole()) std::memset(defined_.data(), 0xff, region_.size);
}

void Definedness::write(std::uint64_t offset, unsigned size, Taint taint) {
  taint.bits &= bits_of_size(size);
  // The host may overwrite a plain copy unseen. Computed garbage has the host watched.
  if (!taint || (region_.is_on_host() && taint.trace.is_computed == 0)) return define(offset, size);
  // Unwritten bits that are carried along beside new ones, as in a bit-field, stay just that.
  if (taint.trace.is_computed == 0 && taint.bits != bits_of_size(size)) taint.trace = {};
  is_blank_ = false;
  make_map();
  if (!traces_ && taint.trace.origin != 0) traces_ = ZeroedArray<Taint::Trace>(region_.size);
  has_computed_ |= taint.trace.is_computed != 0;
  for (unsigned index = 0; index < size; ++index) {
    std::uint8_t& defined = defined_[offset + index];
    undefined_bytes_ += defined == 0xff ? 1 : 0;
    defined = static_cast<std::uint8_t>(~taint.byte(index).bits);
    undefined_bytes_ -= defined == 0xff ? 1 : 0;
    if (traces_) traces_[offset + index] = taint.trace;
  }
}

void Definedness::define(std::uint64_t offset, std::uint64_t size) {
  if (is_whole()) return;
  is_blank_ = false;
  if (size == region_.size) {
    undefined_bytes_ = 0;
    traces_ = {};
  } else {
    make_map();
    std::uint8_t* const bytes = &defined_[offset];
    std::uint32_t word = 1;
    if (size == sizeof word) std::memcpy(&word, bytes, sizeof word);
    if (word == 0) {  // The usual store, for which the library calls below are slow.
      undefined_bytes_ -= sizeof word;
      std::memset(bytes, 0xff, sizeof word);
    } else {
      undefined_bytes_ -= size - std::count(bytes, bytes + size, 0xff);
      std::memset(bytes, 0xff, size);
    }
  }
  // Garbage that has come once may come again, and the map is slow to remake.
  if (is_whole() && !traces_) defined_ = {};
}

void Definedness::reset() {
  undefined_bytes_ = region_.size;
  defined_ = {};
  traces_ = {};
  has_computed_ = false;
  is_blank_ = true;
}

}  // namespace sim
