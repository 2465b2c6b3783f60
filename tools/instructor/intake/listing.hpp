/// @file
/// Lists what a class handed in. An archive, at any depth, is listed as if it were a folder.
#pragma once

#include <string>
#include <vector>

#include "labs/lab.hpp"
#include "system/files.hpp"

namespace course::tool {

struct Item {
  Strings path;  ///< Its folders and its name.
  bool is_folder = false;
  std::string bytes = {};    ///< Only of a file that the lab could want.
  std::string problem = {};  ///< Why it could not be read, such as "is a link".
};

/// Lists the folder or archive `root`, but for hidden files, build folders and `left_out`. Links
/// are followed only at the top of a folder, which is the instructor's. Throws an Error if `root`
/// itself cannot be read.
std::vector<Item> list_items(const Lab& lab, const fs::path& root, const fs::path& left_out = {});

}  // namespace course::tool
