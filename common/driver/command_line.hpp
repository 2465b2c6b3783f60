/// @file
/// The flags of a lab's program.
#pragma once

#include <course/input_error.hpp>

#include <fmt/format.h>

#include <charconv>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

// CLI11 is slow to compile, so it stays out of this header.
namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

/// What the labs' programs and benchmarks share.
namespace support {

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

/// Returns the `name` of each of `items`, as choices for a flag.
template <typename Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// Reads flags into variables, which hold their defaults beforehand and must outlive parse().
class CommandLine {
 public:
  /// Starts with no flag but `--help`, which shows `program` and `description`.
  CommandLine(const std::string& program, const std::string& description);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  /// Adds a flag whose text goes to `read`. The help shows its `form` and its `usual` value.
  void add(const std::string& flag, const std::function<void(const std::string&)>& read,
           const std::string& form, const std::string& usual, const std::string& help);

  /// Adds a flag that takes a number from `low` to `high`.
  template <typename T>
  void add_number(const std::string& flag, T& value, T low, T high, const std::string& help) {
    const auto read = [=, &value](const std::string& text) {
      value = to_number(flag, text, low, high);
    };
    add(flag, read, "N", fmt::format("{}", value), fmt::format("{}, {} to {}", help, low, high));
  }

  /// Adds a flag that takes any text but the empty one. Without dashes, it is given by position.
  void add_text(const std::string& flag, std::string& value, const std::string& help);

  /// Adds a flag that takes one of `choices`.
  void add_choice(const std::string& flag, std::string& value,
                  const std::vector<std::string>& choices, const std::string& help);

  /// Adds a flag that takes nothing, and sets `value`.
  void add_switch(const std::string& flag, bool& value, const std::string& help);

  /// Reads the arguments of `main`.
  /// @return False if they asked for the help, which has been printed.
  /// @throws course::InputError, naming the cause, if they are wrong.
  bool parse(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace support
