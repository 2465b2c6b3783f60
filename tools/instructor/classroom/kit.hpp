/// @file
/// A copy of all that a submission is built with, and of nothing else. The sandbox shows this in
/// place of the checkout, and an edit to the checkout cannot change a class half way.
#pragma once

#include "building/toolchain.hpp"
#include "classroom/hidden_tests.hpp"
#include "sandbox/sandbox.hpp"
#include "system/digest.hpp"

namespace course::tool {

/// The instructor's choices that decide how a submission is graded.
struct ClassSettings {
  std::string lab;
  std::uint32_t seed = 1;
  std::string hidden = {};  ///< The folder of hidden tests, if there is one.
  bool is_confined = true;
  std::string gpu = {};  ///< The card's name; empty for none.
  Strings secrets = {};  ///< What no submission may read, besides the course's own secrets.
};

/// Builds the given code for a Kit. Throws an Error that names a compiler that is missing.
void build_for_class(const Toolchain& toolchain, const Lab& lab, const ClassSettings& settings);

class Kit {
 public:
  /// Compiles the hidden tests, and makes the copy in `folder`. Anyone may read all of it but them.
  Kit(const Toolchain& toolchain, const Lab& lab, const ClassSettings& settings,
      const fs::path& folder);

  const Toolchain& toolchain() const { return toolchain_; }
  const Recipes& recipes() const { return recipes_; }
  const HiddenTests& hidden() const { return hidden_; }

  /// Changes with anything that could change a verdict.
  std::string fingerprint() const { return digest_.text(); }

  /// What a sandbox must show and hide; how it confines is left open.
  const SandboxPlan& view() const { return view_; }

 private:
  fs::path copy(const fs::path& from, const fs::path& to);
  std::string relocate(const std::string& item);
  void relocate(Recipe& recipe);

  const Toolchain& original_;
  fs::path shown_;
  Toolchain toolchain_;
  Recipes recipes_;
  HiddenTests hidden_;
  SandboxPlan view_;
  Digest digest_;
};

}  // namespace course::tool
