/// @file
/// Dates and lengths of time, as people and the services write them. All are in one time zone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace course::tool {

/// A length of time, or a moment on the wall clock, counted from 1970.
using Seconds = std::int64_t;

inline constexpr Seconds one_minute = 60, one_hour = 60 * one_minute, one_day = 24 * one_hour;

struct Moment {
  Seconds first;
  Seconds last;  ///< The end of its minute if it names no second, or of its day if no minute.
};

/// Reads "2027-03-01 23:59", "1.3.2027", "Monday, 1 March 2027, 9:00 AM" and the like, with the
/// month in one of seven languages. "3/1/2027" could be two days, and so is none.
std::optional<Moment> parse_moment(const std::string& text);

/// Reads "2 days 3 hours" or "En retard de 2 jours". Every number needs its unit.
std::optional<Seconds> parse_duration(const std::string& text);

/// With its two largest units, such as "2 days 3 hours".
std::string duration_text(Seconds duration);

/// What is known of when some work was handed in.
struct Arrival {
  std::optional<bool> is_late = {};
  std::optional<Seconds> late_by = {};
  std::optional<Seconds> at = {};
  std::optional<Seconds> due = {};  ///< The student's own deadline on the service.
  bool is_from_worksheet = false;   ///< Then it may be of another attempt than the files are.
};

}  // namespace course::tool
