/// @file
/// How a command declares its options. CLI11 does the work, out of sight: it takes seconds to
/// compile, in each file that includes it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "system/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace course::tool {

/// One option or positional argument. Each call adds a rule to it.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required() const;
  Option shown_as(const std::string& type) const;  ///< Such as "FILE", in the help.
  Option one_of(const Strings& choices) const;
  Option needs(Option other) const;
  Option excludes(Option other) const;
  Option split_at_commas() const;

  /// For a list that takes one value each time that it is named, so that a file may follow it.
  Option one_at_a_time() const;

  /// Only after `CommandLine::parse`.
  bool is_given() const;

 private:
  CLI::Option* option_;
};

/// Thrown once the help is printed, to end the command.
struct HelpWasShown {};

/// A command adds its options, each with the variable that takes it, and then calls `parse`.
class CommandLine {
 public:
  /// `words` are those after the command's name.
  CommandLine(const std::string& command, const std::string& summary, Strings words);
  ~CommandLine();

  /// A `name` without dashes is a positional argument.
  Option add(const char* name, std::string& value, const char* summary);
  Option add(const char* name, Strings& values, const char* summary);
  Option add(const char* name, std::uint32_t& value, const char* summary);
  Option add(const char* name, bool& flag, const char* summary);

  /// Takes what follows `--`, which is another program's business. `advice` says so in the help,
  /// and after an argument that the command does not know.
  void pass_on(Strings& words, const std::string& advice);

  /// The words before any `--`, for a command that reads some of them itself.
  Strings& words() { return words_; }

  /// Throws an Error that names the cause and the next step, or HelpWasShown.
  void parse();

 private:
  std::unique_ptr<CLI::App> app_;
  Strings words_;
  Strings after_dashes_;
  std::string advice_on_strays_;
};

}  // namespace course::tool
