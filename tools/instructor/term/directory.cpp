#include "term/directory.hpp"

#include <algorithm>
#include <regex>

#include "intake/usual_words.hpp"
#include "intake/words.hpp"

namespace course::tool {
namespace {

People found_in(const std::map<std::string, People>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() || key.empty() ? People() : found->second;
}

People united(People some, const People& others) {
  some.insert(others.begin(), others.end());
  return some;
}

/// Müller is also written Mueller.
std::string with_umlauts_spelt_out(std::string name) {
  for (const char* vowel : {"ä", "ö", "ü", "Ä", "Ö", "Ü"}) {
    name = replace_all(name, vowel, std::string(vowel) + "e");
  }
  return name;
}

/// With the right number, a middle name on one side is no disagreement.
bool is_nearly(const std::string& listed, const std::string& labelled) {
  const Strings own = words_of(listed), other = words_of(labelled);
  if (other.empty()) {  // Older versions of Canvas keep only Latin letters.
    return lower_case(key_of(own)).find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  }
  const std::string key = key_of(other);
  const auto is_in_label = [&](const std::string& word) {
    return word.size() > 1 && key.find(word) != std::string::npos;
  };
  return are_among(other, own) || (own.size() > 1 && std::ranges::all_of(own, is_in_label));
}

}  // namespace

Directory::Directory(const Lab& lab, const std::vector<Person>& people)
    : lab_(lab), people_(people) {
  for (std::size_t i = 0; i < people.size(); ++i) {
    const Person& person = people[i];
    for (const std::string& key : person.keys()) by_key_[key].insert(i);
    for (const std::string& key : keys_of_name(person.name)) by_name_[key].insert(i);
    for (const std::string& key : keys_of_name(with_umlauts_spelt_out(person.name)))
      by_name_[key].insert(i);
    for (const std::string& word : words_of(person.name)) by_word_[word].insert(i);
    by_group_[key_of(person.group)].insert(i);
    by_section_[key_of(person.section)].insert(i);
    for (const auto& [service, number] : person.numbers) {
      numbered_.insert(service);
      if (service == Service::none) numbered_.insert({Service::canvas, Service::moodle});
    }
  }
}

void Directory::learn_numbers(const std::vector<Parcel>& parcels) {
  for (const Parcel& parcel : parcels) {
    for (const Label& label : parcel.labels) {
      if (!agreeing_with(label).empty()) numbered_.insert(label.service);
    }
  }
}

People Directory::people_called(const std::string& name) const {
  const std::string key = key_of(name);
  return united(found_in(by_name_, key), found_in(by_key_, key));
}

bool Directory::is_section(const std::string& name) const {
  return !found_in(by_section_, key_of(name)).empty();
}

People Directory::members_of(const std::string& group) const {
  return found_in(by_group_, key_of(group));
}

/// Those who have both the label's number and its name.
People Directory::agreeing_with(const Label& label) const {
  const std::string number = key_of(label.number);
  const People named = people_called(label.name);
  People people = found_in(by_key_, number);
  std::erase_if(people, [&](std::size_t i) {
    const Person& person = people_[i];
    const bool has_another = person.numbers.contains(label.service) &&
                             key_of(person.numbers.at(label.service)) != number;
    return has_another || !(named.contains(i) || is_nearly(person.name, label.name));
  });
  return people;
}

Match Directory::look_up_label(const Label& label) const {
  const std::string number = key_of(label.number);
  const bool needs_number = numbered_.contains(label.service) && !number.empty();
  const People members = members_of(label.name), numbered = found_in(by_key_, number);
  const People named = people_called(label.name);
  if (!members.empty() && named.empty()) {
    // Canvas gives a member's number. The others give the group's, which few rosters have.
    const std::string& own = people_[*members.begin()].group_number;
    const bool is_members = std::ranges::find_first_of(members, numbered) != members.end();
    const bool may_be_groups = label.service != Service::canvas && own.empty();
    if (!needs_number || is_members || may_be_groups || own == number) {
      return {members, {}, true, &label};
    }
  }
  People owners = agreeing_with(label);
  if (owners.empty() && !needs_number && members.empty()) {
    // A site may add the user name or the student's number to Brightspace's name.
    const bool may_say_more = named.empty() && label.service == Service::brightspace;
    owners = may_say_more ? look_up(label.name).owners : named;
  }
  if (owners.size() == 1) return {owners, {}, false, &label};
  Match match{{}, united(united(members, named), look_up(label.name).suspects)};
  if (needs_number) match.suspects = united(match.suspects, numbered);
  return match;
}

Match Directory::look_up(const Parcel& parcel) const {
  if (parcel.labels.empty()) return look_up(parcel.name, parcel.path);
  std::vector<Match> agreeing;
  People suspects;
  for (const Label& label : parcel.labels) {
    const Match match = look_up_label(label);
    suspects = united(united(suspects, match.suspects), match.owners);
    if (!match.owners.empty()) agreeing.push_back(match);
  }
  const auto is_as_first = [&](const Match& each) { return each.owners == agreeing[0].owners; };
  if (!agreeing.empty() && std::ranges::all_of(agreeing, is_as_first)) return agreeing[0];
  if (!agreeing.empty() || parcel.labels[0].service != Service::canvas) return {{}, suspects};
  Match plain = look_up_parts(words_of(parcel.name), parcel.path, parcel.is_from_a_service);
  if (plain.owners.empty()) plain.suspects = united(plain.suspects, suspects);
  return plain;
}

/// "jsmith (1)" is a copy of jsmith's, and "jsmith-1" may be that or the work of jsmith1.
Match Directory::look_up(const std::string& name, const Strings& path) const {
  static const std::regex copy(R"( ?\(\d{1,3}\)$)"), count(R"([-_ ]\d{1,2}$)");
  const std::string plain = std::regex_replace(name, copy, "");
  Match match = look_up_whole(plain, path);
  const std::string stem = std::regex_replace(plain, count, "");
  if (stem == plain || match.is_groups || match.owners.empty()) return match;
  const People rivals = look_up_whole(stem, path).owners;
  const bool is_exact = contains(people_[*match.owners.begin()].logins, name);
  return is_exact || rivals.empty() || rivals == match.owners
             ? match
             : Match{{}, united(match.owners, rivals)};
}

Match Directory::look_up_whole(const std::string& name, const Strings& path) const {
  const std::string key = key_of(name);
  const People people = people_called(name);
  const People members = found_in(by_group_, key);
  if (people.empty() && !members.empty()) {
    // Each section may have its own "Team 1".
    return {narrowed_by_section(members, path), {}, true};
  }
  if (people.empty()) {
    return by_section_.contains(key) ? Match() : look_up_parts(words_of(name), path, false);
  }
  const People owners = narrowed_by_section(people, path);
  return owners.size() == 1 && members.empty() ? Match{owners} : Match{{}, united(people, members)};
}

/// Takes the longest runs of words that the roster knows. All of them must point to one owner, and
/// no word that is left may point to anybody else.
Match Directory::look_up_parts(const Strings& words, const Strings& path, bool needs_number) const {
  std::vector<People> mentions;
  People members;
  Strings rest;
  bool has_number = false;
  for (auto first = words.begin(), last = first; first != words.end(); first = last) {
    People people, group;
    for (last = std::min(first + 8, words.end()); last != first; --last) {
      const std::string key = key_of(Strings(first, last));
      const bool is_telling = key.size() > 2 && !telling_words(lab_, Strings(first, last)).empty();
      if (!is_telling) continue;
      people = united(found_in(by_key_, key), found_in(by_name_, key));
      group = found_in(by_group_, key);
      has_number |= by_key_.contains(key);
      if (!people.empty() || !group.empty() || by_section_.contains(key)) break;
    }
    if (last == first) rest.push_back(*last++);
    if (!people.empty()) mentions.push_back(people);
    members = united(members, group);
  }
  rest = telling_words(lab_, rest);
  std::erase_if(rest, [](const std::string& word) { return is_number(word) && word.size() < 3; });

  People suspects = members, common = mentions.empty() ? People() : mentions.front();
  for (const People& people : mentions) {
    suspects = united(suspects, people);
    std::erase_if(common, [&](std::size_t i) { return !people.contains(i); });
  }
  const bool is_one_group = !members.empty() && suspects == members &&
                            members == members_of(people_[*members.begin()].group);
  if (is_one_group && rest.empty() && !needs_number) return {members, {}, true};
  common = narrowed_by_section(common, path);
  if (members.empty() && common.size() == 1 && (has_number || !needs_number) &&
      are_among(rest, words_of(people_[*common.begin()].name))) {
    return {common};
  }
  for (const std::string& word : rest) {
    if (word.size() > 1) suspects = united(suspects, found_in(by_word_, word));
  }
  return {{}, suspects};
}

People Directory::narrowed_by_section(const People& people, const Strings& path) const {
  People narrowed = people;
  std::erase_if(narrowed, [&](std::size_t i) {
    const std::string section = key_of(people_[i].section);
    return std::ranges::none_of(path,
                                [&](const auto& folder) { return key_of(folder) == section; });
  });
  return narrowed.empty() ? people : narrowed;
}

}  // namespace course::tool
