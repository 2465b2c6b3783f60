#include "checks/uninitialized/definedness.hpp"

#include <cstring>

namespace sim {

bool Definedness::is_defined(std::uint64_t offset, unsigned size) const {
  if (!defined_) return is_whole();
  for (unsigned done = 0; done < size; done += 8) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &defined_[offset + done], sizeof bits);
    if ((~bits & bits_of_size(std::min(size - done, 8U))) != 0) return false;
  }
  return true;
}

bool Definedness::host_has_written(std::uint64_t byte) const {
  return region_.is_on_host() && std::memcmp(region_.data + byte / 4 * 4, &managed_filler, 4) != 0;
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
