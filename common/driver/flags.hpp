/// @file
/// The flags of a lab's program. Each reads into a variable, which holds its default beforehand.
#pragma once

#include <course/input_error.hpp>

#include <fmt/format.h>

#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace driver {

/// One row of a program's table of flags. The functions below make the usual kinds.
struct Flag {
  std::string names;  ///< Such as "-r,--rows". A name with no dashes is given by position.
  std::string help;   ///< What it is for.
  /// Takes the flag's text, and throws course::InputError if that is wrong.
  std::function<void(const std::string&)> read;
  std::string form = "TEXT";              ///< What it takes, for the help; empty for nothing.
  std::string usual = {};                 ///< The default, for the help.
  std::vector<std::string> choices = {};  ///< All that it may take; empty for anything.
  bool* is_given = nullptr;               ///< If there is one, it is set when the flag is given.
};

/// A program's flags. They are read in this order, whatever the user's order is.
using Flags = std::vector<Flag>;

/// Throws course::InputError with `cause` if `is_bad`: for flags that are wrong only together.
inline void refuse_if(bool is_bad, const std::string& cause) {
  if (is_bad) throw course::InputError(cause);
}

/// Returns the number in `text`. It is strict, where CLI11 would read 010 as 8 and find NaN to be
/// in any range.
/// @throws course::InputError, naming `flag`, unless that is a number from `low` to `high`.
template <typename T>
T to_number(const std::string& flag, const std::string& text, T low, T high) {
  const char* const last = text.data() + text.size();
  const char* const first = text.data() + (text[0] == '+' && text[1] != '-' ? 1 : 0);
  T value{};
  const auto [end, error] = std::from_chars(first, last, value);
  if (error == std::errc{} && end == last && value >= low && value <= high) return value;
  throw course::InputError(fmt::format("{} must be a {} from {} to {}, not '{}'", flag,
                                       std::is_integral_v<T> ? "whole number" : "number", low, high,
                                       text));
}

/// Returns the `name` of each of `items`.
template <typename Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// Takes a number from `low` to `high`. A default outside that range stands for "not given".
template <typename T>
Flag number(const std::string& names, T& value, std::common_type_t<T> low,
            std::common_type_t<T> high, const std::string& help) {
  return {names, fmt::format("{}, {} to {}", help, low, high),
          [=, &value](const std::string& text) { value = to_number(names, text, low, high); }, "N",
          value >= low && value <= high ? fmt::format("{}", value) : ""};
}

/// Takes a number from `low` to `high` for each of `values`, with commas between.
Flag numbers(const std::string& names, const std::vector<float*>& values, float low, float high,
             const std::string& help);

/// Takes a number of bytes, such as "65536" or "256M". The help gives `usual` as the default.
Flag byte_size(const std::string& names, std::optional<std::size_t>& value,
               const std::string& usual, const std::string& help);

/// Takes the name of a file or folder, which may not be empty.
Flag file_name(const std::string& names, std::string& value, const std::string& help);

/// Takes one of `choices`.
Flag choice(const std::string& names, std::string& value, std::vector<std::string> choices,
            const std::string& help);

/// Takes nothing, and sets `value`.
Flag toggle(const std::string& names, bool& value, const std::string& help);

/// Is `--task`, which takes the name of one of `versions`, for choose_version().
template <typename Versions>
Flag task(std::string& value, const Versions& versions) {
  return choice("--task", value, names_of(versions),
                "Which task does the work; by default the last one started");
}

/// Is `--task` for a lab with two jobs. It takes one of the first's tasks, one of the second's, or
/// one of each with a comma between.
Flag two_tasks(std::string& first, const std::vector<std::string>& firsts, std::string& second,
               const std::vector<std::string>& seconds);

}  // namespace driver
