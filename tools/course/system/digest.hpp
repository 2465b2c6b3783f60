/// @file
/// A short name for some texts, the same on every machine. It shows a change, not a forgery.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "system/text.hpp"

namespace course::tool {

/// 64-bit FNV-1a.
class Digest {
 public:
  Digest& add(const std::string& text) {
    // The terminating zero keeps "ab", "c" apart from "a", "bc".
    for (const char *at = text.c_str(), *last = at + text.size(); at <= last; ++at) {
      value_ = (value_ ^ static_cast<unsigned char>(*at)) * 0x100000001b3;
    }
    return *this;
  }

  std::string text() const { return fmt::format("{:016x}", value_); }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

/// Of a file's text, whatever git or an editor has done to the ends of its lines.
inline std::string digest_of(const std::string& bytes) {
  return Digest().add(normalise(bytes)).text();
}

}  // namespace course::tool
