#include "intake/times.hpp"

#include <algorithm>
#include <chrono>
#include <regex>
#include <vector>

#include "intake/words.hpp"

namespace course::tool {
namespace {

constexpr std::size_t longest_time = 200;

/// How each month begins in English, German, French, Spanish, Italian, Portuguese and Dutch.
const Strings month_beginnings[] = {{"jan", "ene", "gen"},
                                    {"feb", "fev"},
                                    {"mar", "maa", "mrt"},
                                    {"apr", "avr", "abr"},
                                    {"may", "mai", "mag", "mei"},
                                    {"jun", "juin", "giu"},
                                    {"jul", "juil", "lug"},
                                    {"aug", "aou", "ago"},
                                    {"sep", "set"},
                                    {"oct", "okt", "ott", "out"},
                                    {"nov"},
                                    {"dec", "dez", "dic"}};

const std::pair<Seconds, Strings> unit_beginnings[] = {
    {365 * one_day, {"year", "jahr", "an", "jaar"}},
    {7 * one_day, {"week", "woche", "sem"}},
    {one_day, {"day", "dia", "dag", "tag", "jour", "giorn"}},
    {one_hour, {"hour", "hr", "heure", "hora", "stund", "ora", "ore", "uur", "uren"}},
    {one_minute, {"min"}},
    {1, {"sec", "sek", "seg"}}};

bool begins_with_any(const std::string& word, const Strings& beginnings) {
  return std::ranges::any_of(beginnings, [&](const auto& each) { return word.starts_with(each); });
}

/// The last word counts, since "mardi" and "martes" are Tuesdays.
int month_among(const Strings& words) {
  int found = 0;
  for (const std::string& word : words) {
    for (int month = 1; month <= 12; ++month) {
      const bool is_tuesday = word.starts_with("mard") || word.starts_with("marte");
      if (!is_tuesday && begins_with_any(word, month_beginnings[month - 1])) found = month;
    }
  }
  return found;
}

std::optional<Seconds> parse_day(const std::string& text) {
  const Strings words = words_of(text);
  std::vector<int> numbers;
  for (const std::string& word : words) {
    if (is_number(word)) numbers.push_back(word.size() > 4 ? 0 : std::stoi(word));
  }
  const int named_month = month_among(words);
  if (named_month > 0 && numbers.size() == 2) numbers.insert(numbers.begin() + 1, named_month);
  if (numbers.size() != 3) return std::nullopt;
  if (numbers[0] < 1000) {
    const bool is_day_first = named_month > 0 || text.find('.') != std::string::npos ||
                              numbers[0] > 12 || numbers[0] == numbers[1];
    if (!is_day_first && numbers[1] <= 12) return std::nullopt;
    if (!is_day_first) std::swap(numbers[0], numbers[1]);
    std::ranges::reverse(numbers);
  }
  const auto day = std::chrono::year(numbers[0]) / numbers[1] / numbers[2];
  if (numbers[0] < 2000 || numbers[1] > 12 || numbers[2] > 31 || !day.ok()) return std::nullopt;
  return std::chrono::sys_days(day).time_since_epoch().count() * one_day;
}

}  // namespace

std::optional<Moment> parse_moment(const std::string& text) {
  if (text.size() > longest_time) return std::nullopt;
  static const std::regex clock(
      R"((\d\d?)(?::(\d\d)(?::(\d\d))?)?[^\w:]*([ap])\.? ?m\b|(\d\d?):(\d\d)(?::(\d\d))?)",
      std::regex::icase);
  std::smatch parts;
  if (!std::regex_search(text, parts, clock)) {
    const std::optional<Seconds> day = parse_day(text);
    return day ? std::optional(Moment{*day, *day + one_day - 1}) : std::nullopt;
  }
  const bool is_half_day = parts[4].matched;
  const int first = is_half_day ? 1 : 5;
  const auto part = [&](int index) { return std::stoi("0" + parts.str(first + index)); };
  const int hour = is_half_day ? part(0) % 12 + (lower_case(parts[4]) == "p" ? 12 : 0) : part(0);
  const std::optional<Seconds> day = parse_day(parts.prefix().str() + " " + parts.suffix().str());
  if (!day || part(0) > (is_half_day ? 12 : 24) || part(1) > 59 || part(2) > 59)
    return std::nullopt;
  const Seconds moment = *day + hour * one_hour + part(1) * one_minute + part(2);
  return Moment{moment, parts[first + 2].matched ? moment : moment + one_minute - 1};
}

std::optional<Seconds> parse_duration(const std::string& text) {
  const Strings words = words_of(text);
  std::optional<Seconds> sum;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!is_number(*word)) continue;
    const auto* const unit = std::ranges::find_if(unit_beginnings, [&](const auto& each) {
      if (word + 1 == words.end()) return false;
      // A letter alone, as in "2 h", is the first of the English word.
      return begins_with_any(word[1], each.second) || word[1] == each.second.front().substr(0, 1);
    });
    if (unit == std::end(unit_beginnings) || word->size() > 6) return std::nullopt;
    sum = sum.value_or(0) + std::stoi(*word) * unit->first;
  }
  return sum;
}

std::string duration_text(Seconds duration) {
  const std::pair<Seconds, const char*> units[] = {
      {one_day, "day"}, {one_hour, "hour"}, {one_minute, "minute"}};
  Strings parts;
  for (const auto& [length, name] : units) {
    if (duration >= length && parts.size() < 2) parts.push_back(number_of(duration / length, name));
    duration %= length;
  }
  return parts.empty() ? number_of(duration, "second") : join(parts, " ");
}

}  // namespace course::tool
