/// @file
/// PTX's types and state spaces.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sim::ptx {

struct Type {
  enum class Kind : std::uint8_t {
    bits,
    unsigned_integer,
    signed_integer,
    floating,
    predicate,
    half_pair
  };

  Kind kind = Kind::bits;
  std::uint8_t size = 0;  ///< In bytes.

  [[nodiscard]] constexpr bool is_float() const { return kind == Kind::floating || is_half(); }
  /// One half or two.
  [[nodiscard]] constexpr bool is_half() const {
    return kind == Kind::half_pair || (kind == Kind::floating && size == 2);
  }
  [[nodiscard]] constexpr bool is_signed() const { return kind == Kind::signed_integer; }
  [[nodiscard]] constexpr bool is_predicate() const { return kind == Kind::predicate; }
  [[nodiscard]] constexpr bool is_integer() const { return !is_float() && !is_predicate(); }
  bool operator==(const Type&) const = default;
};

inline constexpr Type pred{Type::Kind::predicate, 1};
inline constexpr Type u32{Type::Kind::unsigned_integer, 4};
inline constexpr Type u64{Type::Kind::unsigned_integer, 8};
inline constexpr Type s32{Type::Kind::signed_integer, 4};
inline constexpr Type f16{Type::Kind::floating, 2};
inline constexpr Type f16x2{Type::Kind::half_pair, 4};
inline constexpr Type f32{Type::Kind::floating, 4};
inline constexpr Type f64{Type::Kind::floating, 8};

enum class Space : std::uint8_t { generic, global, constant, shared, local, parameter, registers };

/// The type called `name`, given without its dot: `u32`, `f64`, `pred`.
std::optional<Type> type_named(std::string_view name);

/// The state space called `name`, given without its dot: `global`, `param`.
std::optional<Space> space_named(std::string_view name);

}  // namespace sim::ptx
