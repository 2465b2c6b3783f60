#include "term/roster.hpp"

#include <algorithm>

#include "intake/words.hpp"

namespace course::tool {
namespace {

const Strings name_headings{"name", "full name", "student name", "student"};
const Strings first_name_headings{"first name", "given name", "first"};
const Strings last_name_headings{"last name", "surname", "family name", "last"};
const Strings number_headings{"canvas user id", "id", "number", "participant"};
const Strings login_headings{"SIS user id",
                             "SIS login id",
                             "login id",
                             "login",
                             "user name",
                             "user id",
                             "netid",
                             "e-mail",
                             "e-mail address",
                             "student id",
                             "student number",
                             "id number",
                             "matriculation number",
                             "OrgDefinedId",
                             "student"};
const Strings group_headings{"group name", "group", "groups", "team name", "team"};
const Strings section_headings{"section", "sections"};

Service service_of(const Sheet& sheet) {
  if (sheet.column({"End-of-Line Indicator", "OrgDefinedId"})) return Service::brightspace;
  bool has_canvas_title = false;
  for (std::size_t column = 0; column < sheet.width(0); ++column) {
    const std::string heading = sheet.cell(0, column);
    if (heading.find("[Total Pts") != std::string::npos) return Service::blackboard;
    const std::size_t bracket = heading.find_last_of('(');
    has_canvas_title |= bracket != std::string::npos && heading.ends_with(')') &&
                        is_number(heading.substr(bracket + 1, heading.size() - bracket - 2));
  }
  const bool is_canvas = sheet.column({"canvas user id", "SIS login id"}) ||
                         (has_canvas_title && sheet.column({"id"}));
  return is_canvas ? Service::canvas : Service::none;
}

/// Brightspace puts a # before its numbers and user names, and a script may write 7 as 7.0.
std::string bare(const std::string& cell) {
  std::string text = cell.starts_with('#') ? cell.substr(1) : cell;
  if (text.ends_with(".0") || text.ends_with(",0")) text.resize(text.size() - 2);
  return text;
}

Roster read_list(const Sheet& sheet) {
  Roster roster{sheet, service_of(sheet)};
  const auto first = sheet.column(first_name_headings), last = sheet.column(last_name_headings);
  const auto names = first && last ? std::nullopt : sheet.column(name_headings);
  const auto numbers = sheet.column(number_headings), groups = sheet.column(group_headings);
  const auto group_numbers = sheet.column({"canvas group id", "group id", "group number"});
  const auto sections = sheet.column(section_headings);
  const auto times = sheet.column({"handed in", "submitted", "submitted at"});
  std::vector<std::size_t> logins;
  for (const std::string& heading : login_headings) {
    if (const auto found = sheet.column({heading}); found && found != names)
      logins.push_back(*found);
  }
  sheet.require(0, names || last || numbers || !logins.empty(),
                "no column says who the students are. Give a gradebook as it was exported, or a "
                "sheet with headings such as id,name,group,section");

  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    const std::string number = bare(sheet.cell(row, numbers));
    // Canvas's rows above the students, such as Points Possible, have no ID.
    if (sheet.is_blank(row) || (roster.service == Service::canvas && number.empty())) continue;
    sheet.require_fit(row);
    Person person{.name = names ? sheet.cell(row, names)
                                : trim(sheet.cell(row, first) + " " + sheet.cell(row, last)),
                  .group = sheet.cell(row, groups),
                  .group_number = key_of(sheet.cell(row, group_numbers)),
                  .section = sheet.cell(row, sections),
                  .row = row};
    if (is_number(number)) person.numbers[roster.service] = number;
    if (!is_number(number)) person.logins.push_back(number);
    for (const std::size_t column : logins) person.logins.push_back(bare(sheet.cell(row, column)));
    std::erase(person.logins, "");
    if (const std::string time = sheet.cell(row, times); !key_of(time).empty()) {
      const std::optional<Moment> moment = parse_moment(time);
      sheet.require(row, moment && moment->last - moment->first < one_minute,
                    "'" + time + "' is not a clear time. Write it like 2027-03-01 14:30");
      person.arrival.at = moment->first;
    }
    if (!person.name.empty() || !person.keys().empty()) roster.people.push_back(person);
  }
  return roster;
}

void require_each_once(const Roster& roster) {
  roster.sheet.require(0, !roster.people.empty(), "it lists no student");
  std::map<std::string, std::size_t> rows;
  for (const Person& person : roster.people) {
    const Strings keys = person.keys();
    const std::string key =
        keys.empty() ? key_of(person.name + " " + person.section) : keys.front();
    const std::size_t first = rows.try_emplace(key, person.row).first->second;
    roster.sheet.require(person.row, first == person.row,
                         "this student has the same id or name as the one at " +
                             roster.sheet.place(first) +
                             ". List each student once, with an id of their own");
  }
}

/// How surely two rows are one person's: 2 by a number or a login, 1 by the name alone, or 0.
int likeness(const Person& one, const Strings& its_keys, const Strings& its_names,
             const Person& other, const Strings& other_keys, const std::string& other_name) {
  const bool shares_key = std::ranges::find_first_of(its_keys, other_keys) != its_keys.end();
  const bool has_name = contains(its_names, other_name);
  if (shares_key) return has_name || its_names.empty() || other_name.empty() ? 2 : 0;
  const bool has_other_number = std::ranges::any_of(
      one.numbers, [&](const auto& number) { return other.numbers.contains(number.first); });
  return has_name && !has_other_number ? 1 : 0;
}

void add_row(Person& person, const Person& row) {
  if (person.name.empty()) person.name = row.name;
  if (person.group.empty()) person.group = row.group;
  if (person.section.empty()) person.section = row.section;
  if (!person.arrival.at) person.arrival = row.arrival;
  person.numbers.insert(row.numbers.begin(), row.numbers.end());
  append(person.logins, row.logins);
  person.gradebook_row = row.row;
}

}  // namespace

Strings Person::keys() const {
  Strings all;
  for (const auto& [service, number] : numbers) all.push_back(key_of(number));
  for (const std::string& login : logins) {
    append(all, {key_of(login), key_of(login.substr(0, login.find('@')))});
  }
  std::erase(all, "");
  return all;
}

Roster read_roster(const std::string& text, const std::string& file) {
  Strings headings{"identifier", "status"};
  for (const Strings* some :
       {&name_headings, &first_name_headings, &last_name_headings, &number_headings,
        &login_headings, &group_headings, &section_headings}) {
    append(headings, *some);
  }
  const Sheet sheet(text, file, headings);
  const std::optional<Roster> worksheet = read_worksheet(sheet);
  Roster roster = worksheet ? *worksheet : read_list(sheet);
  require_each_once(roster);
  return roster;
}

std::vector<Person> merged_people(const std::optional<Roster>& roster,
                                  const std::optional<Roster>& gradebook) {
  if (!gradebook) return roster ? roster->people : std::vector<Person>();
  std::vector<Person> people = (roster ? roster : gradebook)->people;
  if (!roster) {
    for (Person& person : people) person.gradebook_row = person.row;
    return people;
  }
  std::vector<Strings> keys;
  Strings names;
  for (const Person& row : gradebook->people) {
    keys.push_back(row.keys());
    names.push_back(key_of(row.name));
  }
  // For each row, and for each way to match, the people who have that row and no other.
  std::map<std::size_t, std::map<int, std::vector<Person*>, std::greater<>>> claims;
  for (Person& person : people) {
    const Strings own_keys = person.keys(), own_names = keys_of_name(person.name);
    std::map<int, std::vector<std::size_t>, std::greater<>> rows;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const int grade =
          likeness(person, own_keys, own_names, gradebook->people[i], keys[i], names[i]);
      if (grade > 0) rows[grade].push_back(i);
    }
    if (rows.empty() || rows.begin()->second.size() > 1) continue;
    claims[rows.begin()->second.front()][rows.begin()->first].push_back(&person);
  }
  for (const auto& [row, claimants] : claims) {
    const std::vector<Person*>& surest = claimants.begin()->second;
    if (surest.size() == 1) add_row(*surest.front(), gradebook->people[row]);
  }
  return people;
}

}  // namespace course::tool
