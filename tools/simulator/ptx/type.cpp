#include "ptx/type.hpp"

namespace sim::ptx {

std::optional<Type> type_named(std::string_view name) {
  if (name == "pred") return pred;
  if (name == "f16x2") return f16x2;
  if (name.size() < 2) return std::nullopt;
  const std::size_t kind = std::string_view("busf").find(name[0]);  // In the order of Type::Kind.
  const std::string_view bits = name.substr(1);
  const std::uint8_t size = bits == "8"    ? 1
                            : bits == "16" ? 2
                            : bits == "32" ? 4
                            : bits == "64" ? 8
                                           : 0;
  if (kind == std::string_view::npos || size == 0 || name == "f8") return std::nullopt;
  return Type{static_cast<Type::Kind>(kind), size};
}

std::optional<Space> space_named(std::string_view name) {
  if (name == "global") return Space::global;
  if (name == "const") return Space::constant;
  if (name == "shared" || name == "shared::cta") return Space::shared;
  if (name == "local") return Space::local;
  if (name == "param" || name == "param::func" || name == "param::entry") return Space::parameter;
  if (name == "reg") return Space::registers;
  return std::nullopt;
}

}  // namespace sim::ptx
