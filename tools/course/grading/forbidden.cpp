// Whether a task's object file uses a library that would do the task.

#include <cxxabi.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>

#include "grading/task_builder.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

std::string host_symbols(const Toolchain& toolchain, const fs::path& object) {
  Strings command{toolchain.nm, "--demangle", object};
  // Unless it is told the format, GNU's nm first loads every linker plug-in on the machine, which
  // can take several times as long as the listing. LLVM's has neither the habit nor the option.
  if (toolchain.nm.find("llvm") == std::string::npos) command.emplace_back("--target=elf64-x86-64");
  const Outcome nm = toolchain.sandbox->run({.arguments = command, .limits = {.wall_seconds = 60}},
                                            Work::compiler, object.parent_path());
  if (!nm.succeeded()) throw Error(exit_missing, "nm failed: " + nm.errors);
  return nm.output;
}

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

/// Returns, demangled and one a line, the kernels, device functions and variables in `object`,
/// which nm does not see. Inlined functions are among them.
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

}  // namespace

std::string forbidden_name_in(const Toolchain& toolchain, const fs::path& object,
                              const Task& task) {
  const std::string all = host_symbols(toolchain, object) + device_symbols(read_file(object));
  for (const std::string& name : task.forbidden) {
    if (all.find(name) != std::string::npos) return name;
  }
  return "";
}

}  // namespace course::tool
