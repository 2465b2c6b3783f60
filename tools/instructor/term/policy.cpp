#include "term/policy.hpp"

#include <fmt/format.h>

#include <regex>

#include "intake/encoding.hpp"
#include "intake/words.hpp"
#include "system/error.hpp"
#include "term/sheet.hpp"

namespace course::tool {
namespace {

/// One line, as "rule [for who]: value".
class PolicyLine {
 public:
  PolicyLine(const std::string& text, std::string place, const Lab& lab)
      : place_(std::move(place)), lab_(lab) {
    static const std::regex form(R"((.+?)(?:\s+(?:for|by|of)\s+(.+?))?\s*[:=]\s*(.+))",
                                 std::regex::icase);
    std::smatch parts;
    if (text.size() > 2000 || !std::regex_match(text, parts, form)) {
      fail("a line must be like deadline: 2027-03-01 23:59, or begin with #");
    }
    rule = join(words_of(parts[1]), " ");
    if (rule == "late penalty") rule = "penalty";
    who = parts[2];
    written_ = parts[3];
    static const std::regex comment(R"(\s+#(?!\d).*)");  // "Question #3" is none.
    value = std::regex_replace(written_, comment, "");
    const bool is_path = rule == "files" || rule == "ignore";
    if (!is_path) value = replace_all(replace_all(value, "–", "-"), "−", "-");
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(exit_usage, place_ + ": " + cause);
  }

  [[noreturn]] void fail_unlike(const std::string& examples) const {
    fail(fmt::format("'{}' is not clear. Write it like {}", value, examples));
  }

  template <typename Value>
  Ruling<Value> ruling(const Value& parsed) const {
    return {place_, who, written_, parsed};
  }

  Seconds duration(const std::string& examples) const {
    const std::optional<Seconds> parsed = parse_duration(value);
    if (!parsed || value.starts_with('-')) fail_unlike(examples);
    return *parsed;
  }

  /// The groups of `pattern`, in which each @ is a number and then its unit.
  Strings parts(const std::string& pattern, const std::string& examples) const {
    const std::regex form(replace_all(pattern, "@", R"((\d+(?:[.,]\d\d?)?) ?(%|points?)?)"),
                          std::regex::icase);
    std::smatch found;
    if (!std::regex_match(value, found, form)) fail_unlike(examples);
    return {found.begin() + 1, found.end()};
  }

  double points(const std::string& number, const std::string& unit) const {
    const double amount =
        parse_decimal(number).value_or(0) * (unit == "%" ? lab_.points() / 100.0 : 1);
    if (amount > lab_.points()) fail(fmt::format("the whole lab has {} points", lab_.points()));
    return amount;
  }

  Penalty penalty() const {
    const Strings found = parts(
        R"(-?@(?:(?: (?:per|a|an|each) | ?/ ?)(day|hour))?(?:,? (?:at most|up to|max\.?) @)?)",
        "10% per day, 2% per hour, at most 50%, or just 20%");
    if (found[1].empty()) fail_unlike("10% or 10 points");
    return {points(found[0], found[1]), parse_duration("1 " + found[2]).value_or(0),
            found[3].empty() ? lab_.points() : points(found[3], found[4])};
  }

  Points points_and_reason(bool is_signed) const {
    const Strings found =
        parts((is_signed ? "([+-])" : "()") + std::string(R"(@\s*(?:[,;]\s*(.*))?)"),
              is_signed ? "-10, The report is missing (with its + or -)" : "0, The work is copied");
    return {(found[0] == "-" ? -1 : 1) * points(found[1], found[2]), found[3]};
  }

  Extension extension() const {
    if (const auto moment = parse_moment(value)) return {moment->last};
    return {std::nullopt, duration("2 days, or 2027-03-04 23:59")};
  }

  Arrival arrival() const {
    const char* const examples = "on time, 2 days late, or 2027-03-02 09:15";
    const Strings words = words_of(value);
    const std::optional<Moment> moment = parse_moment(value);
    if (moment && moment->last - moment->first < one_minute) return {.at = moment->first};
    if (key_of(words) == "ontime") return {.is_late = false};
    if (!contains(words, "late")) fail_unlike(examples);
    if (words.size() == 1) return {.is_late = true};
    return {.is_late = true, .late_by = duration(examples)};
  }

  std::string rule, who, value;

 private:
  std::string place_;
  std::string written_;  ///< The value with its comment.
  const Lab& lab_;
};

void read_for_the_class(const PolicyLine& line, const Lab& lab, Policy& policy) {
  if (line.rule == "deadline") {
    const std::optional<Moment> moment = parse_moment(line.value);
    if (!moment) line.fail_unlike("2027-03-01 23:59, in the time zone that your service shows you");
    policy.deadline = moment->last;
  } else if (line.rule == "grace") {
    policy.grace = line.duration("15 minutes");
  } else if (line.rule == "cutoff") {
    policy.cutoff = line.duration("5 days");
  } else if (line.rule == "penalty") {
    policy.penalty = line.penalty();
  } else if (line.rule == "written answers") {
    const Strings found = line.parts("@", "20%");
    if (found[1].empty() && parse_decimal(found[0]) != 0.0) line.fail_unlike("20%");
    policy.written_weight = line.points(found[0], found[1]) / lab.points();
  } else if (line.rule == "ignore") {
    policy.ignored.push_back(line.value);
  } else {
    line.fail("there is no rule '" + line.rule +
              "' for the whole class. The rules are deadline, grace, "
              "penalty, cutoff, written answers and ignore");
  }
}

void read_for_students(const PolicyLine& line, Policy& policy) {
  if (line.rule == "extension") {
    policy.extensions.push_back(line.ruling(line.extension()));
  } else if (line.rule == "handed in") {
    policy.arrivals.push_back(line.ruling(line.arrival()));
  } else if (line.rule == "adjustment") {
    policy.adjustments.push_back(line.ruling(line.points_and_reason(true)));
  } else if (line.rule == "mark") {
    policy.marks.push_back(line.ruling(line.points_and_reason(false)));
  } else if (line.rule == "files") {
    policy.owners.push_back(line.ruling(line.value));
  } else {
    line.fail("there is no rule '" + line.rule +
              "' for a student. The rules are extension for, handed "
              "in by, adjustment for, mark for and files of");
  }
}

}  // namespace

Policy read_policy(const fs::path& file, const Lab& lab) {
  Policy policy;
  if (!fs::exists(file)) return policy;
  Strings rules;
  int number = 0;
  for (const std::string& text :
       split_lines(replace_all(*decode_text(read_prose(file)), "\xC2\xA0", " "))) {
    ++number;
    if (trim(text).empty() || trim(text).starts_with('#')) continue;
    const PolicyLine line(trim(text), fmt::format("{}:{}", file.string(), number), lab);
    if (!line.who.empty()) {
      read_for_students(line, policy);
      continue;
    }
    read_for_the_class(line, lab, policy);
    if (contains(rules, line.rule)) line.fail("an earlier line already gives the " + line.rule);
    if (line.rule != "ignore") rules.push_back(line.rule);
  }
  for (const Ruling<Extension>& each : policy.extensions) {
    if (each.value.until && each.value.until < policy.deadline)
      throw Error(exit_usage, each.place + ": this extension ends before the deadline");
  }
  return policy;
}

}  // namespace course::tool
