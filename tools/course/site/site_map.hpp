/// @file
/// Which of the course's files are on the site, and under what address.
#pragma once

#include <vector>

#include "labs/lab.hpp"
#include "site/markdown.hpp"

namespace course::tool {

/// The site holds what can be reached by links from the README, the handouts and the decks, and
/// never a solution. Every path is relative to the course's root.
class SiteMap {
 public:
  /// Throws an Error that names the page of a link to a file which is not there.
  explicit SiteMap(fs::path root);

  const fs::path& root() const { return root_; }
  const std::vector<Lab>& labs() const { return labs_; }
  const Strings& pages() const { return pages_; }  ///< Markdown, but for the decks.
  const Strings& decks() const { return decks_; }
  const Strings& pictures() const { return pictures_; }
  const Strings& listings() const { return listings_; }  ///< Other files, shown as they are.

  /// The bytes that the site shows for `file`. A task file is its starter, whatever was typed into
  /// it, and a lab's recorded.svg is drawn from its recorded times.
  std::string read(const fs::path& file) const;

  /// Where `link` in `page` leads, from the top of the site; nothing for a folder or a solution.
  std::string address(const Link& link, const fs::path& page) const;

  /// The namespace that holds the contracts in `file`, if that is a lab's header.
  std::string contracts_in(const fs::path& file) const;

  /// The lab whose own folder holds `file`, or null.
  const Lab* lab_of(const fs::path& file) const;
  /// The lab whose recorded chart `file` is, or null.
  const Lab* lab_charted_in(const fs::path& file) const;

 private:
  bool is_shown(const fs::path& file) const;
  void add(const fs::path& file);

  fs::path root_;
  std::vector<Lab> labs_;
  Strings pages_;
  Strings decks_;
  Strings pictures_;
  Strings listings_;
};

/// Doxygen's name for the page of `file`, or for its section with the given GitHub anchor.
std::string label_of(const fs::path& file, const std::string& anchor = {});

inline fs::path handout_of(const Lab& lab) { return fs::path("labs") / lab.name / "README.md"; }
inline fs::path deck_of(const Lab& lab) { return fs::path("slides") / lab.name / "deck.md"; }

}  // namespace course::tool
