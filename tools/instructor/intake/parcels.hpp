/// @file
/// Splits a download into parcels: the folders, archives and files that each have one owner.
#pragma once

#include <functional>

#include "intake/labels.hpp"
#include "intake/listing.hpp"

namespace course::tool {

struct Parcel {
  Strings path;                    ///< In the download; empty if it is the whole of it.
  std::string name;                ///< Without an archive's ending.
  std::vector<Label> labels = {};  ///< The ways in which a service could have named it.
  bool is_from_a_service = false;  ///< Otherwise it may have those labels by chance.
  bool is_file = false;
  Items items = {};  ///< With their paths in the download.
};

struct Splitting {
  /// The values of --layout: "canvas", "one", or patterns of the students' folders.
  Strings layout = {};

  /// Whether the roster knows whose a parcel would be, from its name. Null with no roster.
  std::function<bool(const Parcel&)> has_owner = {};

  std::function<bool(const std::string&)> is_section = {};

  /// Takes the likelier reading where there are two. No mark may rest on that.
  bool may_guess = false;
};

/// `download` is where `items` were listed. Throws an Error with both readings, and the options
/// that choose each, if nothing settles whose the files are.
std::vector<Parcel> split_download(const Lab& lab, const fs::path& download, const Items& items,
                                   const Splitting& splitting);

/// The parcel's items, under the names that their owner gave them.
Items own_items(const Parcel& parcel, const Label& label);

}  // namespace course::tool
