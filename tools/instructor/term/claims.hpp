/// @file
/// Decides who owns each parcel. Where that is in doubt, all who are concerned are held for review.
#pragma once

#include "term/directory.hpp"
#include "term/students.hpp"

namespace course::tool {

/// A parcel, read under one label.
struct Piece {
  const Parcel* parcel;
  Label label;
  bool is_groups = false;
  bool is_confirmed = false;  ///< A line of the policy names its owner.

  bool is_loose() const { return parcel->is_file && label.service == Service::none; }
  std::string shown() const {
    return parcel->path.empty() ? parcel->name : join(parcel->path, "/");
  }
};

/// One student, and what is theirs.
struct Claim {
  Identity who;
  const Person* person = nullptr;
  std::vector<Piece> pieces = {};
  Strings holds = {};
};

/// The first claims are those of `people`, in their order. `directory` is theirs, or null if there
/// are none. Throws an Error if one of `owners` names nobody on the roster.
std::vector<Claim> make_claims(const Lab& lab, const std::vector<Parcel>& parcels,
                               const std::vector<Person>& people, const Directory* directory,
                               const std::vector<Ruling<std::string>>& owners);

}  // namespace course::tool
