/// @file
/// One run of the compiler or linker, skipped when its product is up to date.
#pragma once

#include <string>

#include "system/files.hpp"
#include "system/sandbox.hpp"
#include "system/text.hpp"

namespace course::tool {

/// A file that was built, or the reason why it was not.
struct Product {
  fs::path path;
  bool is_built = false;
  bool is_machine_fault = false;  ///< It failed through no fault of the code: a full disk, say.
  std::string diagnostics = {};   ///< Errors, or the warnings of a success.
};

/// Runs `command -o product` unless the product was made by the same command and is newer than the
/// `inputs` and all that its dependency file, `product`.d, lists.
Product run_cached_step(const Strings& command, const fs::path& product, Strings inputs,
                        const Sandbox& sandbox = {});

}  // namespace course::tool
