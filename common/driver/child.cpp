#include <driver/child.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <sstream>
#include <system_error>

namespace driver {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A file with no name. Unlike a pipe, it never fills up and stops the child.
File temporary_file() {
  File file(std::tmpfile(), std::fclose);
  if (!file) {
    throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
  }
  return file;
}

std::string contents_of(const File& file) {
  if (std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot read a temporary file");
  }
  std::string text;
  for (int letter = 0; (letter = std::fgetc(file.get())) != EOF;) text += static_cast<char>(letter);
  return text;
}

}  // namespace

ChildOutput run_child(std::vector<std::string> arguments) {
  std::string program = std::filesystem::read_symlink("/proc/self/exe");
  std::vector<char*> words{program.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  const File output = temporary_file();
  const File errors = temporary_file();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors.get()), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + program);

  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return {contents_of(output), contents_of(errors)};
}

std::vector<std::string> first_race(const std::string& errors) {
  std::vector<std::string> accesses;
  const char* const signs[] = {": error: ", " is here; "};
  std::istringstream lines(errors);
  for (std::string line; accesses.size() < 2 && std::getline(lines, line);) {
    if (line.find(signs[accesses.size()]) == std::string::npos) continue;
    // The line may start with a whole path, of which the lab's part is enough.
    const std::size_t start = line.rfind("labs/", line.find(": "));
    accesses.push_back(line.substr(start == std::string::npos ? 0 : start));
  }
  return accesses;
}

}  // namespace driver
