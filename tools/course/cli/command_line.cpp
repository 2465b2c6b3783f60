#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <utility>

#include "system/error.hpp"

namespace course::tool {
namespace {

/// An empty value, as from an unset shell variable, must not pass for an absent option.
std::string refuse_empty(const std::string& text) {
  return text.empty() ? "must not be empty" : "";
}

}  // namespace

Option Option::required() const { return Option(option_->required()); }
Option Option::shown_as(const std::string& type) const { return Option(option_->type_name(type)); }
Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }
Option Option::excludes(Option other) const { return Option(option_->excludes(other.option_)); }
Option Option::split_at_commas() const { return Option(option_->delimiter(',')); }
Option Option::one_at_a_time() const { return Option(option_->allow_extra_args(false)); }
bool Option::is_given() const { return option_->count() > 0; }

Option Option::one_of(const Strings& choices) const {
  option_->check([choices](const std::string& text) {
    return contains(choices, text) ? "" : text + " is not one of " + join(choices, ", ");
  });
  return shown_as(join(choices, "|"));
}

CommandLine::CommandLine(const std::string& command, const std::string& summary, Strings words)
    : app_(std::make_unique<CLI::App>(summary, "./course " + command)), words_(std::move(words)) {
  const auto dashes = std::find(words_.begin(), words_.end(), "--");
  if (dashes != words_.end()) after_dashes_.assign(dashes + 1, words_.end());
  words_.erase(dashes, words_.end());
}

CommandLine::~CommandLine() = default;

Option CommandLine::add(const char* name, std::string& value, const char* summary) {
  return Option(app_->add_option(name, value, summary)->check(refuse_empty));
}

Option CommandLine::add(const char* name, Strings& values, const char* summary) {
  return Option(app_->add_option(name, values, summary)->check(refuse_empty));
}

Option CommandLine::add(const char* name, std::uint32_t& value, const char* summary) {
  return Option(app_->add_option(name, value, summary)->type_name("N"));
}

Option CommandLine::add(const char* name, bool& flag, const char* summary) {
  return Option(app_->add_flag(name, flag, summary));
}

void CommandLine::pass_on(Strings& words, const std::string& advice) {
  words = std::exchange(after_dashes_, {});
  advice_on_strays_ = advice + "\n";
  app_->footer(advice);
}

void CommandLine::parse() {
  const std::string next_step = "See " + app_->get_name() + " --help";
  try {
    std::reverse(words_.begin(), words_.end());  // CLI11 takes them from the back.
    app_->parse(words_);
  } catch (const CLI::CallForHelp&) {
    std::cout << app_->help();
    throw HelpWasShown();
  } catch (const CLI::ExtrasError& error) {
    throw Error(exit_usage, error.what() + ("\n" + advice_on_strays_) + next_step);
  } catch (const CLI::ParseError& error) {
    throw Error(exit_usage, error.what() + ("\n" + next_step));
  }
  if (after_dashes_.empty()) return;
  throw Error(exit_usage, "only run, sim, test and grade --slurm take arguments after --");
}

}  // namespace course::tool
