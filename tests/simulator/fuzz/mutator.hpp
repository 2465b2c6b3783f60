/// @file
/// Damages inputs at random. The same seed gives the same damage on every machine.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "../conformance/forms.hpp"

namespace fuzz {

class Mutator {
 public:
  /// Words and statements of `samples` are what it puts into other text.
  Mutator(std::uint64_t seed, const std::vector<std::string>& samples);

  /// A number below `count`.
  std::size_t below(std::size_t count) { return random_() % count; }

  /// `text` with a few changes. Most leave it readable, so that they reach the later stages.
  std::string damaged_text(std::string text);

  /// `bytes` with a few changes, most of them to the fields in the 80 bytes after one of `headers`.
  std::string damaged_bytes(std::string bytes, const std::vector<std::size_t>& headers);

  /// `form` with one of its types swapped for another, in its opcodes and its operands alike.
  conformance::Form retyped(conformance::Form form);

 private:
  void change_text(std::string& text);
  const std::string& one_of(const std::vector<std::string>& list) {
    return list[below(list.size())];
  }

  std::mt19937_64 random_;
  std::vector<std::string> words_;
  std::vector<std::string> statements_;
};

}  // namespace fuzz
