/// @file
/// Visits the members of a plain struct, with no help from its author.
#pragma once

#include <cstddef>
#include <type_traits>

namespace course::proxy {

/// Returns `visit(members...)`. A struct has as many members as it takes pairs of braces.
template <typename Struct, typename Visit>
auto with_members(Struct& value, Visit visit) {
  using T = std::remove_const_t<Struct>;
#define IF_MEMBERS(braces, ...)            \
  if constexpr (requires { T{braces}; }) { \
    auto& [__VA_ARGS__] = value;           \
    return visit(__VA_ARGS__);             \
  } else
#define BRACES_1 \
  {}
#define BRACES_2 \
  BRACES_1, {}
#define BRACES_3 \
  BRACES_2, {}
#define BRACES_4 \
  BRACES_3, {}
#define BRACES_5 \
  BRACES_4, {}
#define BRACES_6 \
  BRACES_5, {}
#define BRACES_7 \
  BRACES_6, {}
#define BRACES_8 \
  BRACES_7, {}
#define BRACES_9 \
  BRACES_8, {}
#define BRACES_10 \
  BRACES_9, {}
#define BRACES_11 \
  BRACES_10, {}
#define BRACES_12 \
  BRACES_11, {}
  // clang-format off
  IF_MEMBERS(BRACES_12, a, b, c, d, e, f, g, h, i, j, k, l)
  IF_MEMBERS(BRACES_11, a, b, c, d, e, f, g, h, i, j, k)
  IF_MEMBERS(BRACES_10, a, b, c, d, e, f, g, h, i, j)
  IF_MEMBERS(BRACES_9, a, b, c, d, e, f, g, h, i)
  IF_MEMBERS(BRACES_8, a, b, c, d, e, f, g, h)
  IF_MEMBERS(BRACES_7, a, b, c, d, e, f, g)
  IF_MEMBERS(BRACES_6, a, b, c, d, e, f)
  IF_MEMBERS(BRACES_5, a, b, c, d, e)
  IF_MEMBERS(BRACES_4, a, b, c, d)
  IF_MEMBERS(BRACES_3, a, b, c)
  IF_MEMBERS(BRACES_2, a, b)
  IF_MEMBERS(BRACES_1, a)
  return visit();
  // clang-format on
#undef IF_MEMBERS
}

template <typename T>
constexpr bool has_members = std::is_class_v<T>&& std::is_aggregate_v<T>;

/// Whether a T is only numbers, so that its bytes mean the same in both processes.
template <typename T>
constexpr bool is_plain() {
  using Bare = std::remove_cv_t<std::remove_all_extents_t<T>>;
  if constexpr (!std::is_class_v<Bare> && !std::is_union_v<Bare>) {
    return std::is_void_v<Bare> || std::is_arithmetic_v<Bare> || std::is_enum_v<Bare>;
  } else if constexpr (!std::is_trivially_copyable_v<Bare> || alignof(Bare) < alignof(void*)) {
    return std::is_trivially_copyable_v<Bare>;
  } else if constexpr (has_members<Bare>) {
    const auto all = []<typename... M>(M&...) {
      return std::bool_constant<(is_plain<M>() && ...)>();
    };
    return decltype(with_members(std::declval<Bare&>(), all))::value;
  } else {
    return requires(Bare number) { number.imag(); };
  }
}

}  // namespace course::proxy
