// Undoes the mangling of names.
#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string_view>

#include "report/source_text.hpp"

namespace sim {

std::string plain_name(const std::string& mangled) {
  // Without this test, a variable called `d` would come back as the type `double`.
  if (!mangled.starts_with("_Z")) return mangled;
  const std::unique_ptr<char, decltype(&std::free)> full(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!full) return mangled;

  std::string outside_brackets;
  int depth = 0;
  for (const char letter : std::string_view(full.get())) {
    if (letter == '(' || letter == '<') ++depth;
    if (depth == 0) outside_brackets += letter;
    if (letter == ')' || letter == '>') --depth;
  }
  return outside_brackets.substr(outside_brackets.find_last_of(": ") + 1);
}

}  // namespace sim
