/// @file
/// Looks a parcel's name up in the roster. It names an owner only where all of the name agrees.
#pragma once

#include <set>

#include "intake/parcels.hpp"
#include "term/roster.hpp"

namespace course::tool {

/// Places in the roster.
using People = std::set<std::size_t>;

struct Match {
  People owners = {};    ///< One student, or the members of a group.
  People suspects = {};  ///< With no owners: those with whom a part of the name agrees.
  bool is_groups = false;
  const Label* label = nullptr;  ///< The reading that agreed, if it was a service's.
};

class Directory {
 public:
  Directory(const Lab& lab, const std::vector<Person>& people);

  /// A service's number must agree if the roster has that service's numbers. This also finds them
  /// under a heading such as "student number", where one of `parcels` shows that they are.
  void learn_numbers(const std::vector<Parcel>& parcels);

  Match look_up(const Parcel& parcel) const;

  /// For a name that a person chose, in the folders `path`.
  Match look_up(const std::string& name, const Strings& path = {}) const;

  const std::vector<Person>& people() const { return people_; }
  People people_called(const std::string& name) const;
  People members_of(const std::string& group) const;
  bool is_section(const std::string& name) const;
  bool has_numbers_of(Service service) const { return numbered_.contains(service); }

 private:
  using Index = std::map<std::string, People>;

  Match look_up_whole(const std::string& name, const Strings& path) const;
  Match look_up_label(const Label& label) const;
  Match look_up_parts(const Strings& words, const Strings& path, bool needs_number) const;
  People agreeing_with(const Label& label) const;
  People narrowed_by_section(const People& people, const Strings& path) const;

  const Lab& lab_;
  const std::vector<Person>& people_;
  Index by_key_, by_name_, by_word_, by_group_, by_section_;
  std::set<Service> numbered_;
};

}  // namespace course::tool
