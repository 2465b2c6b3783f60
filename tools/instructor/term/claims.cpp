#include "term/claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "intake/archive.hpp"
#include "intake/usual_words.hpp"
#include "intake/words.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

using Owner = Ruling<std::string>;

Label likeliest_label(const Parcel& parcel) {
  return parcel.is_from_a_service ? parcel.labels.front() : Label{Service::none, parcel.name};
}

bool is_named_by(const Owner& rule, const Parcel& parcel) {
  return matches(rule.value, parcel.path) || rule.value == likeliest_label(parcel).student();
}

const Owner* rule_for(const std::vector<Owner>& owners, const Parcel& parcel) {
  const auto rule =
      std::ranges::find_if(owners, [&](auto& each) { return is_named_by(each, parcel); });
  return rule == owners.end() ? nullptr : &*rule;
}

void hold(Claim& claim, const std::string& reason) {
  if (!contains(claim.holds, reason)) claim.holds.push_back(reason);
}

Identity identity_of(const Person& person) {
  Identity who{"",
               person.name,
               person.group,
               person.section,
               person.keys(),
               {key_of(person.group), key_of(person.section)},
               person.gradebook_row};
  append(who.own_keys, keys_of_name(person.name));
  for (const auto& [service, number] : person.numbers) {
    who.student = person.name.empty() ? number : person.name + "_" + number;
    append(who.own_keys, keys_of_name(who.student));
    for (const std::string& name : keys_of_name(person.name)) {
      who.own_keys.push_back(key_of(name + " " + number));
    }
  }
  if (who.student.empty())
    who.student = person.logins.empty() ? person.name : person.logins.front();
  who.listing = who.student + "\n" + (person.keys().empty() ? person.section : "");
  return who;
}

class Claimer {
 public:
  Claimer(const Lab& lab, const std::vector<Owner>& owners) : lab_(lab), owners_(owners) {}

  void claim_by_roster(const std::vector<Parcel>& parcels, const std::vector<Person>& people,
                       const Directory& directory) {
    for (const Person& person : people) claims.push_back({identity_of(person), &person});
    for (const Parcel& parcel : parcels) {
      const Owner* const rule = rule_for(owners_, parcel);
      const Match match =
          rule != nullptr ? directory.look_up(rule->who) : directory.look_up(parcel);
      if (rule != nullptr && match.owners.empty()) {
        throw Error(exit_usage, rule->place + ": '" + rule->who +
                                    "' is not one student or group of the roster");
      }
      Label label = match.label != nullptr ? *match.label : likeliest_label(parcel);
      if (match.label == nullptr && rule == nullptr && !match.owners.empty())
        label = {Service::none, parcel.name};
      const Piece piece{&parcel, label, match.is_groups, rule != nullptr};
      for (const std::size_t owner : match.owners) claims[owner].pieces.push_back(piece);
      if (match.owners.empty()) add_stray(piece, match.suspects);
      if (rule == nullptr && !match.owners.empty()) look_inside(piece, match.owners, directory);
    }
    for (std::size_t i = 0; i < people.size(); ++i) {
      ask_about_numbers(claims[i]);
      if (claims[i].pieces.empty())
        ask_about_group(claims[i], directory.members_of(people[i].group));
    }
  }

  void claim_by_names(const std::vector<Parcel>& parcels) {
    // A folder that is added to a download may have the name of one of its students.
    for (const bool of_service : {true, false}) {
      for (const Parcel& parcel : parcels) {
        if (parcel.is_from_a_service != of_service) continue;
        const Owner* const rule = rule_for(owners_, parcel);
        const Piece piece{&parcel, likeliest_label(parcel), false, rule != nullptr};
        if (rule == nullptr && piece.is_loose()) {
          add_stray(piece, {});
        } else {
          claim_called(rule != nullptr ? rule->who : piece.label.student(), piece);
        }
      }
    }
    hold_twins();
  }

  std::vector<Claim> claims;

 private:
  /// Two folders of one name in different sections are two claims.
  Claim& claim_called(std::string student, const Piece& piece, bool is_stray = false) {
    const auto folder_of = [](const Piece& each) { return fs::path(each.shown()).parent_path(); };
    const auto is_another = [&](const Claim& claim) {
      const Piece& first = claim.pieces.front();
      return claim.who.is_stray != is_stray ||
             (first.label.service == Service::none && !piece.is_confirmed &&
              folder_of(first) != folder_of(piece));
    };
    if (places_.contains(student) && is_another(claims[places_.at(student)])) {
      student = piece.shown();
    }
    const auto [place, is_new] = places_.try_emplace(student, claims.size());
    if (is_new) {
      const Label& label = piece.label;
      Identity who{.student = student, .own_keys = {key_of(student)}, .is_stray = is_stray};
      if (!is_stray) append(who.own_keys, keys_of_name(label.name));
      if (!is_stray) who.own_keys.push_back(key_of(label.number));
      claims.push_back({who});
    }
    claims[place->second].pieces.push_back(piece);
    return claims[place->second];
  }

  void add_stray(const Piece& piece, const People& suspects) {
    const Label& label = piece.label;
    const std::string what = label.service == Service::none ? piece.shown() : label.student();
    const bool has_roster = !claims.empty() && claims.front().person != nullptr;
    hold(claim_called(label.student(), piece, true),
         !has_roster ? what + " lies in no student's folder."
         : label.number.empty()
             ? "No one student or group on the roster is called " + what + "."
             : fmt::format("No student or group on the roster has both the name \"{}\" and {}'s "
                           "number {}.",
                           label.name, name_of(label.service), label.number));
    for (const std::size_t i : suspects) hold(claims[i], what + " may be this student's.");
  }

  /// A student's folder may hold the folders of others, as an assistant's does.
  void look_inside(const Piece& piece, const People& owners, const Directory& directory) {
    if (piece.label.service != Service::none) return;
    for (const Item& item : piece.parcel->items) {
      if (!is_task_file(lab_, item.path.back())) continue;
      for (std::size_t i = piece.parcel->path.size(); i + 1 < item.path.size(); ++i) {
        const std::string& name = item.path[i];
        People others =
            directory.look_up(name.substr(0, name.size() - archive_ending(name))).owners;
        if (telling_words(lab_, name).empty() || std::ranges::includes(owners, others)) continue;
        if (!claims[*owners.begin()].who.group.empty() && std::ranges::includes(others, owners))
          continue;
        others.insert(owners.begin(), owners.end());
        for (const std::size_t other : others) {
          hold(claims[other],
               piece.shown() + " holds " + name + ", which is another student's name.");
        }
      }
    }
  }

  /// Where only the names could be compared, two numbers are two owners with one name.
  static void ask_about_numbers(Claim& claim) {
    for (const Piece& one : claim.pieces) {
      for (const Piece& other : claim.pieces) {
        if (one.label.service == other.label.service && one.is_groups == other.is_groups &&
            one.label.number < other.label.number && !one.is_confirmed && !other.is_confirmed) {
          hold(claim, one.label.student() + " and " + other.label.student() +
                          " cannot both be this student's.");
        }
      }
    }
  }

  /// A group may be a team, or only a tutorial. So one member's work is not given to the others.
  void ask_about_group(Claim& claim, const People& members) {
    for (const std::size_t member : members) {
      if (claims[member].pieces.empty()) continue;
      return hold(claim, fmt::format("Nothing was handed in, but {} may be the work of all of {}.",
                                     claims[member].pieces.front().shown(), claim.who.group));
    }
  }

  /// "alice" and "late/Alice (1).zip" are one student or two.
  void hold_twins() {
    std::map<std::string, std::vector<Claim*>> by_name;
    for (Claim& claim : claims) {
      const std::string key = key_without_version(claim.pieces.front().label.name);
      if (!claim.who.is_stray && !key.empty()) by_name[key].push_back(&claim);
    }
    const auto is_sure = [](const Claim* claim) {
      const Piece& first = claim->pieces.front();
      return first.is_confirmed || first.label.service != Service::none;
    };
    for (const auto& [name, twins] : by_name) {
      for (Claim* one : twins) {
        for (const Claim* other : twins) {
          if (one == other || (is_sure(one) && is_sure(other))) continue;
          hold(*one, other->pieces.front().shown() + " may be the same student's.");
        }
      }
    }
  }

  const Lab& lab_;
  const std::vector<Owner>& owners_;
  std::map<std::string, std::size_t> places_;  ///< Of the claims that are not the roster's.
};

/// A student keeps the name that their own submission has without a roster.
void name_uniquely(std::vector<Claim>& claims) {
  std::map<std::string, int> uses;
  for (Claim& claim : claims) {
    Identity& who = claim.who;
    bool is_named = claim.person == nullptr;
    for (const Piece& piece : claim.pieces) {
      const std::string label = piece.label.student();
      (piece.is_groups ? who.shared_keys : who.own_keys).push_back(key_of(label));
      if (is_named || piece.is_groups || piece.is_loose() || piece.is_confirmed) continue;
      who.student = label;
      is_named = true;
    }
    ++uses[who.student];
  }
  // A name that two would have goes to neither, so that no line of the instructor's changes hands.
  for (Claim& claim : claims) {
    Identity& who = claim.who;
    if (uses[who.student] > 1) {
      const Strings keys = claim.person != nullptr ? claim.person->keys() : Strings{"no owner"};
      who.student += " (" + (keys.empty() ? who.section : keys.front()) + ")";
    }
    who.own_keys.push_back(key_of(who.student));
  }
}

}  // namespace

std::vector<Claim> make_claims(const Lab& lab, const std::vector<Parcel>& parcels,
                               const std::vector<Person>& people, const Directory* directory,
                               const std::vector<Owner>& owners) {
  Claimer claimer(lab, owners);
  if (directory != nullptr) {
    claimer.claim_by_roster(parcels, people, *directory);
  } else {
    claimer.claim_by_names(parcels);
  }
  name_uniquely(claimer.claims);
  return std::move(claimer.claims);
}

}  // namespace course::tool
