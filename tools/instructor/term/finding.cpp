// Finds the students whom a line of the instructor's names.

#include <algorithm>

#include "intake/words.hpp"
#include "system/error.hpp"
#include "term/sheet.hpp"
#include "term/students.hpp"

namespace course::tool {
namespace {

struct Found {
  std::vector<std::size_t> places = {};
  bool is_ambiguous = false;
};

Found search(const std::vector<Submission>& submissions, const std::string& wanted) {
  const std::string key = key_of(wanted);
  std::vector<std::size_t> named, members;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const Identity& who = submissions[i].who;
    if (who.student == wanted || inert(who.student) == wanted) return {{i}};
    if (key.empty()) continue;
    if (contains(who.own_keys, key)) named.push_back(i);
    if (contains(who.shared_keys, key) || key == "everyone") members.push_back(i);
  }
  if (named.empty()) return {members};
  const bool is_ambiguous = named.size() > 1 || (!members.empty() && members != named);
  for (const std::size_t member : members) {
    if (std::ranges::count(named, member) == 0) named.push_back(member);
  }
  return {named, is_ambiguous};
}

}  // namespace

std::vector<std::size_t> students_called(const std::vector<Submission>& submissions,
                                         const std::string& wanted) {
  const Found found = search(submissions, wanted);
  return found.is_ambiguous ? std::vector<std::size_t>() : found.places;
}

std::vector<std::size_t> find_students(const std::vector<Submission>& submissions,
                                       const std::string& wanted, const std::string& place) {
  const Found found = search(submissions, wanted);
  if (!found.places.empty() && !found.is_ambiguous) return found.places;
  Strings names;
  for (const std::size_t i : found.places) names.push_back(submissions[i].who.student);
  throw Error(exit_usage,
              place + ": '" + wanted + "' " +
                  (names.empty() ? "is not a student of this class. Its students have names like " +
                                       submissions[submissions.size() / 2].who.student
                                 : "could be any of " + join(names, ", ")));
}

void sort_by_student(std::vector<Submission>& submissions) {
  std::ranges::sort(submissions, {}, [](const Submission& each) { return each.who.student; });
}

}  // namespace course::tool
