/// @file
/// Lists what a class handed in. An archive, at any depth, is listed as if it were a folder.
#pragma once

#include <string>
#include <vector>

#include "intake/times.hpp"
#include "labs/lab.hpp"
#include "system/files.hpp"

namespace course::tool {

/// What a look inside a file shows.
enum class Content { unknown, nothing, code, program };

struct Item {
  Strings path;  ///< Its folders and its name.
  bool is_folder = false;
  std::string bytes = {};    ///< Only of a file that the lab could want.
  std::string problem = {};  ///< Why it could not be read, such as "is a link".
  Content content = Content::unknown;
  std::string digest = {};
  Seconds attempt = 0;  ///< When it was handed in, if the service's name for it says so.
};

using Items = std::vector<Item>;

/// Lists the folder or archive `root`, but for `left_out` and what operating systems scatter. A
/// folder that only a program reads, such as .git, is one item. Links are followed only at the top
/// of a folder, which is the instructor's. Throws an Error if `root` itself cannot be read.
Items list_items(const Lab& lab, const fs::path& root, const fs::path& left_out = {});

}  // namespace course::tool
