/// @file
/// Builds the site with Doxygen and Marp, which the launcher has installed.
#pragma once

#include <map>

#include "site/site_map.hpp"

namespace course::tool {

struct SiteBuild {
  fs::path tools;  ///< Holds node_modules and the style sheets of doxygen-awesome-css.
  fs::path work;   ///< An empty folder.
  bool has_pdfs = true;
};

/// Builds the whole site below `build.work`, and returns its folder. A warning of Doxygen's is an
/// Error.
fs::path build_site(const SiteMap& map, const SiteBuild& build);

/// The text of each of Doxygen's inputs, by its path. A page or a header keeps its own path and the
/// numbers of its lines, so that a warning names the place to mend.
std::map<std::string, std::string> doxygen_pages(const SiteMap& map, bool has_pdfs);

/// Gives one of those pages the kind of title that Doxygen `version` names a file by. Before 1.9.7
/// that is a label in Markdown. From then on, only the command works for every page.
std::string titled_for_doxygen(const std::string& page, const std::string& version);

}  // namespace course::tool
