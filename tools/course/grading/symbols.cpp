// What a task's object files use and define, checked before its tests run.

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "grading/task_builder.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

const Strings test_machinery{"harness::", "testing::", "course_sim_"};

struct Symbols {
  std::set<std::string> used;
  std::set<std::string> defined;
  std::set<std::string> inlined;  ///< Weak definitions, which every user of a header has.
  std::string listing;            ///< With local names too.
};

/// Unless it is told the format, GNU's nm first loads every linker plug-in on the machine, which
/// can take several times as long as the listing. LLVM's has neither the habit nor the option.
Strings listing_command(const Toolchain& toolchain, const Strings& arguments) {
  Strings command{toolchain.nm, "--demangle"};
  if (toolchain.nm.find("llvm") == std::string::npos) command.emplace_back("--target=elf64-x86-64");
  append(command, arguments);
  return command;
}

Symbols parse_symbols(const Outcome& nm) {
  if (!nm.succeeded()) throw Error(exit_missing, "nm failed: " + nm.errors);
  constexpr std::size_t kind_column = 17;
  Symbols symbols{{}, {}, {}, nm.output};
  for (const std::string& line : split_lines(nm.output)) {
    if (line.size() <= kind_column + 2 || line[kind_column - 1] != ' ') continue;
    const std::string name = line.substr(kind_column + 2);
    const auto is_one_of = [&](std::string_view kinds) {
      return kinds.find(line[kind_column]) != std::string_view::npos;
    };
    if (is_one_of("Uwv")) symbols.used.insert(name);
    if (is_one_of("ABCDRTi")) symbols.defined.insert(name);
    if (is_one_of("VWu")) symbols.inlined.insert(name);
  }
  return symbols;
}

Symbols symbols_in_answer(const Workspace& workspace, const std::string& source) {
  const fs::path& object = workspace.object(source).path;
  const Toolchain& toolchain = workspace.toolchain();
  return parse_symbols(toolchain.sandbox->run(
      {.arguments = listing_command(toolchain, {object}), .limits = {.wall_seconds = 60}},
      Work::compiler, object.parent_path()));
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

/// A class's worth of submissions is linked with the same few libraries.
const Symbols& symbols_in_library(const Toolchain& toolchain, const std::string& library) {
  static std::mutex mutex;
  static std::map<std::string, Symbols> known;
  const std::lock_guard lock(mutex);
  if (!known.contains(library)) {
    known[library] = parse_symbols(run_captured({listing_command(toolchain, {"-g", library})}));
  }
  return known.at(library);
}

/// The linker would quietly prefer the answer's definition to the library's, or to libc's.
std::string first_replaced(const Symbols& answer, const Symbols& library) {
  const auto replaces = [&](const std::string& name) {
    const bool is_c_name = name.find_first_of(":(.") == std::string::npos;
    return library.defined.contains(name) || (is_c_name && library.used.contains(name));
  };
  for (const std::string& name : answer.defined) {
    if (replaces(name)) return name;
  }
  const auto found = std::ranges::find_if(answer.inlined, replaces);
  return found == answer.inlined.end() ? "" : *found;
}

std::string first_in_machinery(const Symbols& answer) {
  for (const auto* names : {&answer.used, &answer.defined, &answer.inlined}) {
    for (const std::string& name : *names) {
      const auto begins_it = [&](const std::string& prefix) { return name.starts_with(prefix); };
      if (std::ranges::any_of(test_machinery, begins_it)) return name;
    }
  }
  return "";
}

}  // namespace

std::string objection_to_symbols(const Workspace& workspace, const Task& task,
                                 const Strings& linked_sources) {
  for (const std::string& source : linked_sources) {
    const Symbols answer = symbols_in_answer(workspace, source);
    const bool is_own = contains(workspace.sources(task), source);
    const std::string file = is_own ? task.file : fs::path(source).filename().string();
    if (is_own && !task.forbidden.empty()) {
      const std::string all =
          answer.listing + device_symbols(read_file(workspace.object(source).path));
      for (const std::string& name : task.forbidden) {
        if (all.find(name) == std::string::npos) continue;
        return fmt::format("{} uses {}, which is forbidden here: it would do the task for you.",
                           file, name);
      }
    }
    if (const std::string name = first_in_machinery(answer); !name.empty()) {
      return fmt::format("{} reaches into the tests, through {}.", file, name);
    }
    for (const std::string& library : workspace.recipe(task).libraries) {
      if (!library.ends_with(".a") && !library.ends_with(".o")) continue;
      const std::string name =
          first_replaced(answer, symbols_in_library(workspace.toolchain(), library));
      if (name.empty()) continue;
      return fmt::format(
          "{} defines {}, which would replace the one that the tests use. Rename it, or put it in "
          "an unnamed namespace.",
          file, name);
    }
  }
  return "";
}

}  // namespace course::tool
