#include "building/device_symbols.hpp"

#include <cxxabi.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>

namespace course::tool {
namespace {

/// The part of `object` that holds its PTX and native code. The host's debugging information also
/// names functions that were only declared.
std::string_view fat_binary_in(std::string_view object) {
  constexpr std::string_view start_of_header("\x50\xed\x55\xba\x01\x00\x10\x00", 8);
  constexpr std::size_t header_size = 16;
  const std::size_t start = object.find(start_of_header);
  if (start == std::string_view::npos || object.size() - start < header_size) return {};
  std::uint64_t size = 0;
  std::memcpy(&size, object.data() + start + start_of_header.size(), sizeof size);
  return object.substr(start + header_size, size);
}

}  // namespace

std::string device_symbols(std::string_view object) {
  constexpr std::string_view name_letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  // With -lineinfo, the native code's string table has the name of every inlined function.
  const std::string_view code = fat_binary_in(object);
  std::set<std::string> mangled;
  for (std::size_t at = code.find("_Z"); at != std::string_view::npos;) {
    const std::size_t end = code.find_first_not_of(name_letters, at);
    mangled.emplace(code.substr(at, end - at));
    at = code.find("_Z", end);
  }
  std::string names;
  for (const std::string& symbol : mangled) {
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    names += (name ? name.get() : symbol) + "\n";
  }
  return names;
}

}  // namespace course::tool
