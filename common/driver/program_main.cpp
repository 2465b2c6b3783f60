// The main() of every lab's program. CLI11 is slow to compile, so it stays in this one file.

#include <driver/program.hpp>
#include <driver/signals.hpp>

#include <CLI/CLI.hpp>

namespace driver {
namespace {

void add_flag(CLI::App& app, const Flag& flag) {
  const auto read = [&flag](const std::string& text) {
    flag.read(text);
    if (flag.is_given != nullptr) *flag.is_given = true;
  };
  if (flag.form.empty()) {
    app.add_flag_callback(
        flag.names, [read] { read(""); }, flag.help);
    return;
  }
  CLI::Option* const option = app.add_option_function<std::string>(flag.names, read, flag.help);
  option->type_name(flag.form)->default_str(flag.usual);
  if (!flag.choices.empty()) option->check(CLI::IsMember(flag.choices));
}

/// Returns false if the arguments asked for the help, which has been printed.
bool read_flags(const Program& program, int argc, char** argv) {
  CLI::App app(program.description, program.name);
  for (const Flag& flag : program.flags) add_flag(app, flag);
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app.help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw course::InputError(fmt::format("{}; see --help", error.what()));
  }
}

}  // namespace
}  // namespace driver

int main(int argc, char** argv) {
  // Even in a pipe, a fault on standard error then comes after the lines that led to it.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  try {
    const driver::Program program = driver::program();
    driver::lab_name = program.name;
    return driver::read_flags(program, argc, argv) ? program.run() : course::exit_success;
  } catch (...) {
    const course::ExitCode code = course::report_exception(driver::lab_name.c_str());
    driver::print_last_words();
    return code;
  }
}
