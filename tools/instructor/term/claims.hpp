/// @file
/// Decides who owns each parcel. Where that is in doubt, all who are concerned are held for review.
#pragma once

#include "term/directory.hpp"
#include "term/students.hpp"

namespace course::tool {

/// A line like "files of Jane Doe: late/jane.zip".
using Owner = Ruling<std::string>;

/// A parcel, read under one label.
struct Piece {
  const Parcel* parcel;
  Label label;
  bool is_groups = false;
  const Owner* rule = nullptr;  ///< The line that names its owner, if one does.

  bool is_loose() const { return parcel->is_file && label.service == Service::none; }
  std::string shown() const {
    return parcel->path.empty() ? parcel->name : join(parcel->path, "/");
  }
};

/// The parcel under its likeliest label, with the first of `owners` that is about it.
Piece piece_of(const Parcel& parcel, const std::vector<Owner>& owners);

/// One student, and what is theirs.
struct Claim {
  Identity who;
  const Person* person = nullptr;
  std::vector<Piece> pieces = {};
  Strings holds = {};

  void hold(const std::string& reason) { add_once(holds, reason); }
};

using Claims = std::vector<Claim>;

/// Adds `piece` to the claim of this name that is not the roster's, or to a new one. Two folders of
/// one name in different sections are two claims.
Claim& add_piece(Claims& claims, std::string student, const Piece& piece, bool is_stray);

/// With no roster, the parcels' names are the students.
Claims claim_by_names(const std::vector<Parcel>& parcels, const std::vector<Owner>& owners);

/// The first claims are those of the directory's people, in their order. Throws an Error if one of
/// `owners` names nobody there.
Claims claim_by_roster(const Lab& lab, const std::vector<Parcel>& parcels,
                       const Directory& directory, const std::vector<Owner>& owners);

/// Gives each claim its name in grades.csv, and the keys of the names that its pieces have.
void name_uniquely(Claims& claims);

}  // namespace course::tool
