#include "runtime/unoptimised.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

#include "isa/isa.hpp"

namespace sim {
namespace {

std::string code_in(const std::string& path) {
  std::ostringstream code;
  code << std::ifstream(path).rdbuf();
  return std::move(code).str();
}

/// The part of a mangled name that begins with `mark`, with its length before it; empty if none
/// has.
std::string_view mangled_part(std::string_view code, std::string_view mark) {
  const std::size_t at = code.find(mark);
  if (at == std::string_view::npos || at < 2) return {};
  unsigned length = 0;
  std::from_chars(&code[at - 2], &code[at], length);
  return length > mark.size() + 8 ? code.substr(at - 2, length + 2) : std::string_view();
}

/// nvcc marks what is private to a file with a hash of its path, and often with a number that is
/// new in each run. This gives `code` the marks of `original`, if they are of the same file.
std::string with_marks_of(std::string_view original, std::string code) {
  for (const std::string_view mark : {"_GLOBAL__N__", "_INTERNAL_"}) {
    const std::string_view wanted = mangled_part(original, mark);
    const std::string own(mangled_part(code, mark));
    if (wanted.empty() || own.empty() ||
        wanted.substr(2, mark.size() + 8) != own.substr(2, mark.size() + 8))
      continue;
    std::string renamed;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = code.find(own, done)) != std::string::npos;
         done = at + own.size()) {
      renamed.append(code, done, at - done).append(wanted);
    }
    code = renamed.append(code, done);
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
  if (!searched_.insert(&original).second) return nullptr;
  std::list<std::string> texts;
  std::istringstream paths(files_);
  for (std::string path; std::getline(paths, path);)
    texts.push_back(with_marks_of(original.text(), code_in(path)));
  const auto is_twin = [&](const std::string& text) {
    return std::ranges::all_of(original.syntax().functions, [&](const auto& each) {
      return (!each.second.is_kernel && each.first != function) ||
             text.find(" " + std::string(each.first) + "(") != std::string::npos;
    });
  };
  texts.remove_if(std::not_fn(is_twin));
  if (texts.size() != 1) return nullptr;
  texts_.splice(texts_.end(), texts);
  return &twins_
              .try_emplace(&original, texts_.back(), memory_, isa::decode,
                           original.is_answers() ? Author::answer : Author::program, &original)
              .first->second;
}

}  // namespace sim
