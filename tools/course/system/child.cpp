#include "system/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "system/descriptor.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

Strings changed_environment(const Strings& changes) {
  Strings variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    variables.emplace_back(*variable);
  }
  for (const std::string& change : changes) {
    const std::string prefix = change.substr(0, change.find('=')) + "=";
    std::erase_if(variables, [&](const std::string& old) { return old.starts_with(prefix); });
    if (change.starts_with(prefix)) variables.push_back(change);
  }
  return variables;
}

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

/// Runs between fork and exec, where a program with threads must not allocate.
void detach(int output, int errors, const Limits& limits) {
  setsid();  // It gets a process group of its own, and no terminal to type into.
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  const rlimit file_size{limits.file_bytes, limits.file_bytes};
  if (limits.file_bytes > 0) setrlimit(RLIMIT_FSIZE, &file_size);
  const rlimit memory{limits.memory_bytes, limits.memory_bytes};
  if (limits.memory_bytes > 0) setrlimit(RLIMIT_DATA, &memory);
}

}  // namespace

Child::Child(const Command& command, int output, int errors) : leads_group_(output >= 0) {
  Strings arguments = command.arguments;
  Strings environment = changed_environment(command.environment);
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(environment);

  Pipe failure;  // A successful exec closes it; a failed one sends its errno.
  const pid_t id = fork();
  int cause = errno;
  if (id == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (leads_group_) detach(output, errors, command.limits);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
      execvpe(argv[0], argv.data(), envp.data());
    }
    cause = errno;
    _exit(write(failure.writer.get(), &cause, sizeof cause) < 0 ? 126 : 127);
  }
  failure.writer.reset();
  if (id > 0) {
    id_ = id;
    if (read(failure.reader.get(), &cause, sizeof cause) <= 0) return;
    finish();
  }
  throw Error(exit_missing, "cannot run " + arguments[0] + ": " + std::strerror(cause));
}

bool Child::has_ended() const {
  // Left unreaped, the child keeps its number, so a signal cannot reach a stranger.
  siginfo_t info{};
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int Child::finish() {
  if (id_ == 0) return status_;
  const pid_t target = leads_group_ ? -id_ : id_;
  if (!has_ended()) {
    kill(target, SIGTERM);  // Gives a compiler a second to remove its temporary files.
    for (int i = 0; i < 100 && !has_ended(); ++i) poll(nullptr, 0, 10);
  }
  kill(target, SIGKILL);
  waitpid(id_, &status_, 0);
  id_ = 0;
  return status_;
}

}  // namespace course::tool
