/// @file
/// Who is in the class, from a service's export or from a plain sheet.
#pragma once

#include <map>

#include "intake/labels.hpp"
#include "system/files.hpp"
#include "term/sheet.hpp"

namespace course::tool {

struct Person {
  std::string name = {};
  /// As in the names of that service's downloads. A plain sheet's `id` is under `Service::none`.
  std::map<Service, std::string> numbers = {};
  Strings logins = {};  ///< User names, e-mail addresses and the institution's own numbers.
  std::string group = {};
  std::string group_number = {};
  std::string section = {};
  Arrival arrival = {};
  std::size_t row = 0;
  std::optional<std::size_t> gradebook_row = {};

  /// The keys of the numbers and the logins, and of the part of an address before its @.
  Strings keys() const;
};

/// The columns of Moodle's grading worksheet. Its headings are translated, but their order is
/// fixed.
struct Worksheet {
  std::size_t maximum;
  std::optional<std::size_t> handed_in = {};
  std::optional<std::size_t> feedback = {};
};

struct Roster {
  Sheet sheet;
  Service service = Service::none;
  std::optional<Worksheet> worksheet = {};
  std::vector<Person> people = {};
};

/// Throws an Error with the line and the cause if `text` is no list of students.
Roster read_roster(const std::string& text, const std::string& file);

/// Returns nothing if the sheet is not Moodle's worksheet.
std::optional<Roster> read_worksheet(const Sheet& sheet);

/// The people of `roster`, or else of `gradebook`, with all that both sheets say of each.
std::vector<Person> merged_people(const std::optional<Roster>& roster,
                                  const std::optional<Roster>& gradebook);

}  // namespace course::tool
