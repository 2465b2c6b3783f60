#include "runtime/unoptimised.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "isa/isa.hpp"

namespace sim {
namespace {

/// The file without its debugging information, which is most of it.
std::string code_in(const std::string& path) {
  std::ifstream file(path);
  std::string code;
  for (std::string line; std::getline(file, line) && !line.starts_with("\t.section");) {
    code += line + "\n";
  }
  return code;
}

}  // namespace

const Kernel* UnoptimisedCode::of(const Registry::Entry& entry, const Kernel& kernel) {
  if (files_.empty() || kernel.is_from_library) return nullptr;
  const auto [known, is_new] = kernels_.try_emplace(&kernel);
  try {
    if (is_new) known->second = find(entry, kernel);
  } catch (const Unsupported&) {
    return nullptr;  // The optimised kernel may well run: it has less code, and smaller frames.
  }
  return known->second;
}

const Kernel* UnoptimisedCode::find(const Registry::Entry& entry, const Kernel& kernel) {
  const Module& original = *entry.unit->module;
  if (original.is_answers() || std::ranges::none_of(kernel.code, &Instruction::is_answers)) {
    Module* const twin = twin_of(original, entry.name);
    return twin == nullptr ? nullptr : &twin->kernel(entry.name);
  }
  Module& probe =
      twins_
          .try_emplace(&original, original.text(), memory_, isa::decode, Author::program, &original)
          .first->second;
  probe.find_elsewhere = [this](std::string_view function) -> const Module* {
    const Module* const answer = registry_.answers_module_with(function);
    return answer == nullptr ? nullptr : twin_of(*answer, function);
  };
  return &probe.kernel(entry.name);
}

/// The twin is the one file that has `function` and all the kernels of `original`.
Module* UnoptimisedCode::twin_of(const Module& original, std::string_view function) {
  if (const auto known = twins_.find(&original); known != twins_.end()) return &known->second;
  if (texts_.empty()) {
    std::istringstream paths(files_);
    for (std::string path; std::getline(paths, path);) texts_.push_back(code_in(path));
  }
  const auto is_twin = [&](const std::string& text) {
    return std::ranges::all_of(original.syntax().functions, [&](const auto& each) {
      return (!each.second.is_kernel && each.first != function) ||
             text.find(" " + std::string(each.first) + "(") != std::string::npos;
    });
  };
  if (std::ranges::count_if(texts_, is_twin) != 1) return nullptr;
  return &twins_
              .try_emplace(&original, *std::ranges::find_if(texts_, is_twin), memory_, isa::decode,
                           original.is_answers() ? Author::answer : Author::program, &original)
              .first->second;
}

}  // namespace sim
