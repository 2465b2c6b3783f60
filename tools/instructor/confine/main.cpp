// Runs one command of a student's with few rights, and outlives all that it starts. The tool's
// Sandbox calls it, inside bubblewrap where there is one:
//
//   confine -j compiler|test|gpu -d FOLDER [-u USER] [-r READABLE]... [-w WRITABLE]... --
//   COMMAND...

#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "protocol.hpp"
#include "rules.hpp"

namespace course::confine {

void require(bool has_worked, const std::string& step) {
  if (has_worked) return;
  std::fprintf(stderr, "cannot %s: %s\n", step.c_str(), std::strerror(errno));
  _exit(126);
}

namespace {

struct Request {
  std::string job;
  std::string folder;
  uid_t user = 0;
  std::vector<std::string> readable;
  std::vector<std::string> writable;
  char** command = nullptr;
};

Request read_request(int argc, char** argv) {
  Request request;
  for (int option = 0; (option = getopt(argc, argv, "+j:d:u:r:w:")) != -1;) {
    if (option == 'j') request.job = optarg;
    if (option == 'd') request.folder = optarg;
    if (option == 'u') request.user = std::stoul(optarg);
    if (option == 'r') request.readable.emplace_back(optarg);
    if (option == 'w') request.writable.emplace_back(optarg);
  }
  errno = EINVAL;
  require(optind < argc, "run no command");
  request.command = argv + optind;
  return request;
}

/// The watchdog stops a command well below this; the limit holds between two of its looks.
void limit_processes(bool has_own_user) {
  // Before Linux 5.14, the count in a user namespace included the user's processes outside it.
  utsname system{};
  uname(&system);
  const bool counts_alone = has_own_user || strverscmp(system.release, "5.14") >= 0;
  rlimit limit{};
  getrlimit(RLIMIT_NPROC, &limit);
  limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(limit.rlim_max, counts_alone ? 320 : 4096);
  require(setrlimit(RLIMIT_NPROC, &limit) == 0, "limit processes");
}

[[noreturn]] void become(const Request& request) {
  // If the machine runs out of memory, this is the process to end, and not the grader.
  prctl(PR_SET_DUMPABLE, 1);
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  limit_processes(request.user != 0);
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up privileges");
  if (!request.readable.empty()) restrict_files(request.readable, request.writable);
  if (request.user != 0) {
    require(setgroups(0, nullptr) == 0 && setgid(request.user) == 0 && setuid(request.user) == 0,
            "become user " + std::to_string(request.user));
  }
  require(chdir(request.folder.c_str()) == 0, "enter " + request.folder);
  filter_system_calls(request.job);

  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with(variable_prefix)) continue;
    variables.push_back(*variable + variable_prefix.size());
  }
  variables.push_back(nullptr);
  const std::string program = request.command[0];
  require(access(program.c_str(), X_OK) == 0, "run " + program);
  require(write(STDOUT_FILENO, started_mark.data(), started_mark.size()) > 0, "write");
  execve(program.c_str(), request.command, variables.data());
  require(false, "run " + program);
  std::abort();
}

}  // namespace
}  // namespace course::confine

int main(int argc, char** argv) {
  using namespace course::confine;
  const Request request = read_request(argc, argv);
  prctl(PR_SET_DUMPABLE, 0);         // The command may not read this process, or its variables.
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // Orphans stay below it, where the watchdog counts them.
  if (getpid() != 1) {               // The end of process 1 takes all the others with it anyway.
    std::signal(SIGTERM, [](int) { kill(0, SIGKILL); });
    prctl(PR_SET_PDEATHSIG, SIGTERM);
  }
  const pid_t child = fork();
  require(child >= 0, "start a process");
  if (child == 0) become(request);

  int status = 0;
  for (pid_t ended = 0; ended != child;) {
    ended = wait(&status);
    require(ended > 0 || errno == EINTR, "wait");
  }
  return WIFSIGNALED(status) ? signal_base + WTERMSIG(status) : WEXITSTATUS(status);
}
