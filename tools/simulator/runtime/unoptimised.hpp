/// @file
/// Finds the unoptimised build of a kernel, among the PTX files that COURSE_SIM_UNOPTIMISED names.
#pragma once

#include <set>

#include "runtime/registry.hpp"

namespace sim {

class UnoptimisedCode {
 public:
  /// `files` has a path on each line.
  UnoptimisedCode(std::string files, Registry& registry, GlobalMemory& memory)
      : files_(std::move(files)), registry_(registry), memory_(memory) {}

  /// Null if there is none that can be read. Of a test's kernel, only the functions that it takes
  /// from an answer are unoptimised.
  const Kernel* of(const Registry::Entry& entry, const Kernel& kernel);

 private:
  const Kernel* find(const Registry::Entry& entry, const Kernel& kernel);
  Module* twin_of(const Module& original, std::string_view function);

  std::string files_;
  Registry& registry_;
  GlobalMemory& memory_;
  std::list<std::string> texts_;
  std::set<const Module*> searched_;
  std::map<const Module*, Module> twins_;
  std::map<const Kernel*, const Kernel*> kernels_;
};

}  // namespace sim
