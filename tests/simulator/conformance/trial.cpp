#include "trial.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>

namespace conformance {
namespace {

const char* register_type(char letter) {
  switch (letter) {
    case 'h': return "b16";
    case 'l': return "b64";
    case 'f':
    case 'x': return "f32";
    case 'd': return "f64";
    case 'p': return "pred";
    default: return "b32";
  }
}

template <typename Real, typename Bits>
Words real_edges() {
  using Limits = std::numeric_limits<Real>;
  Words edges;
  for (const Real magnitude : std::initializer_list<Real>{0,
                                                          0.5,
                                                          1,
                                                          1 + Limits::epsilon(),
                                                          1 - Limits::epsilon() / 2,
                                                          1.5,
                                                          2.5,
                                                          3,
                                                          32767.5,
                                                          65536,
                                                          0x1p31,
                                                          0x1p32,
                                                          0x1p63,
                                                          0x1p64,
                                                          Limits::denorm_min(),
                                                          Limits::min() / 2,
                                                          Limits::min(),
                                                          Limits::max(),
                                                          Limits::infinity(),
                                                          Limits::quiet_NaN()}) {
    edges.push_back(std::bit_cast<Bits>(magnitude));
    edges.push_back(std::bit_cast<Bits>(-magnitude));
  }
  return edges;
}

Words edges_of(char letter) {
  if (letter == 'f') return real_edges<float, std::uint32_t>();
  if (letter == 'd') return real_edges<double, std::uint64_t>();
  if (letter == 'n') return {0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65};
  if (letter == 'x') return {std::bit_cast<std::uint32_t>(1.0F)};
  Words edges;
  for (const int bit : {0, 1, 7, 8, 15, 16, 23, 24, 31, 32, 63}) {
    const std::uint64_t power = std::uint64_t{1} << bit;
    edges.insert(edges.end(), {power - 1, power, 0 - power});
  }
  return edges;
}

std::uint64_t random_value(char letter, std::mt19937_64& random) {
  const std::uint64_t bits = random();
  const bool is_moderate = random() % 2 == 0;  // Random floats would mostly be far apart.
  switch (letter) {
    case 'n': return bits % 71;
    case 'x': return 0x3d800000 + bits % (0x40400000 - 0x3d800000);
    case 'f': return is_moderate ? (bits & 0x83ffffff) + 0x3e000000 : bits;
    case 'd': return is_moderate ? (bits & 0x807fffffffffffff) + 0x3fc0000000000000 : bits;
    default: return is_moderate ? bits >> (random() % 64) : bits;
  }
}

}  // namespace

std::string kernel_body(const Form& form) {
  std::string body = fmt::format(
      ".reg .b32 %t32; .reg .b64 %t64, %case, %cell;\n"
      "mad.wide.u32 %case, %id, {}, %out; add.u64 %cell, %case, 40;\n",
      8 * words_a_case);
  for (std::size_t i = 0; i < form.types.size(); ++i) {
    const char* const type = register_type(form.types[i]);
    body += fmt::format(".reg .{} %v{};\n", type, i);
    if (form.types[i] == 'p') {
      body += fmt::format(
          "ld.global.b32 %t32, [%case+{}]; and.b32 %t32, %t32, 1; setp.ne.b32 %v{}, %t32, 0;\n",
          8 * i, i);
    } else {
      body += fmt::format("ld.global.{} %v{}, [%case+{}];\n", type, i, 8 * i);
    }
  }
  body += form.code + ";\n";
  if (form.types[0] == 'p')
    return body + "selp.b32 %t32, 1, 0, %v0; st.global.b32 [%case], %t32;\n";
  return body + fmt::format("st.global.{} [%case], %v0;\n", register_type(form.types[0]));
}

Words operands_for(const Form& form) {
  Words buffer(blocks * block_size * words_a_case);
  std::mt19937_64 random(1);
  const Words first = edges_of(form.types[1]);
  for (std::size_t source = 1; source < form.types.size(); ++source) {
    const Words edges = edges_of(form.types[source]);
    for (std::size_t i = 0; i < blocks * block_size; ++i) {
      // The first source changes slowest, so that some warps have it the same in every lane.
      const std::size_t edge = source == 1 ? i / 40 : source == 2 ? i % 40 : random();
      const bool uses_edge = i < 40 * first.size() || random() % 8 == 0;
      buffer[i * words_a_case + source] =
          uses_edge ? edges[edge % edges.size()] : random_value(form.types[source], random);
    }
  }
  return buffer;
}

Words results_in(const Words& buffer, const Form& form) {
  Words results;
  for (std::size_t i = 0; i < buffer.size(); i += words_a_case) {
    const bool is_nan = (form.types[0] == 'f' &&
                         std::isnan(std::bit_cast<float>(static_cast<std::uint32_t>(buffer[i])))) ||
                        (form.types[0] == 'd' && std::isnan(std::bit_cast<double>(buffer[i])));
    results.push_back(is_nan ? UINT64_MAX : buffer[i]);
  }
  return results;
}

}  // namespace conformance
