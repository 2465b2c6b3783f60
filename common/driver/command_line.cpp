#include <driver/command_line.hpp>

#include <CLI/CLI.hpp>

namespace support {

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& flag, const std::function<void(const std::string&)>& read,
                      const std::string& form, const std::string& usual, const std::string& help) {
  app_->add_option_function<std::string>(flag, read, help)->type_name(form)->default_str(usual);
}

void CommandLine::add_text(const std::string& flag, std::string& value, const std::string& help) {
  const auto read = [flag, &value](const std::string& text) {
    if (text.empty()) throw course::InputError(flag + ": the name is empty");
    value = text;
  };
  add(flag, read, "TEXT", value, help);
}

void CommandLine::add_choice(const std::string& flag, std::string& value,
                             const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(flag, value, help)->check(CLI::IsMember(choices));
}

void CommandLine::add_switch(const std::string& flag, bool& value, const std::string& help) {
  app_->add_flag(flag, value, help);
}

bool CommandLine::parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
    return true;
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app_->help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw course::InputError(fmt::format("{}; see --help", error.what()));
  }
}

}  // namespace support
