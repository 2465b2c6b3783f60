// Leaves the answer's process its own memory, its threads, its output and the socket.
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <utility>

#include "answer/judge_link.hpp"
#include "report/signals.hpp"

namespace sim::answer {
namespace {

constexpr unsigned restartable_sequences = 334;  // Newer than some toolchains' headers.

// clang-format off
constexpr unsigned allowed_calls[] = {
    SYS_read, SYS_pread64, SYS_write, SYS_writev, SYS_sendto, SYS_recvfrom, SYS_fstat, SYS_close,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_futex, SYS_set_robust_list, restartable_sequences, SYS_sched_yield, SYS_getpid, SYS_gettid,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_time, SYS_getrandom,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_pause, SYS_exit, SYS_exit_group};
// clang-format on

int library_file = -1;

/// Stands in for the calls that name a file. The loader gets the answer's library, which was opened
/// beforehand, so none of the answer's code runs before the filter is in place.
void on_file_call(int /*signal*/, siginfo_t* details, void* context) {
  greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  long result = -1;
  if (details->si_syscall != SYS_newfstatat) {
    result = std::exchange(library_file, -1);
  } else if (*reinterpret_cast<const char*>(registers[REG_RSI]) == '\0') {
    result = syscall(SYS_fstat, registers[REG_RDI], registers[REG_RDX]);
  }
  registers[REG_RAX] = result < 0 ? -EACCES : result;
}

std::vector<sock_filter> filter() {
  std::vector<sock_filter> code;
  const auto load = [&](unsigned at) { code.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, at)); };
  const auto answer = [&](unsigned verdict) { code.push_back(BPF_STMT(BPF_RET | BPF_K, verdict)); };
  const auto answer_if = [&](unsigned short test, unsigned value, unsigned verdict) {
    code.push_back({static_cast<unsigned short>(BPF_JMP | test | BPF_K), 0, 1, value});
    answer(verdict);
  };
  constexpr unsigned refusal = SECCOMP_RET_ERRNO | ENOSYS;
  const auto allow_with_first_argument = [&](unsigned call, unsigned short test, unsigned value) {
    code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4));
    load(offsetof(seccomp_data, args));
    answer_if(test, value, SECCOMP_RET_ALLOW);
    answer(refusal);
  };
  load(offsetof(seccomp_data, arch));
  code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0));
  answer(refusal);
  load(offsetof(seccomp_data, nr));
  for (const unsigned call : allowed_calls) answer_if(BPF_JEQ, call, SECCOMP_RET_ALLOW);
  for (const unsigned call : {SYS_open, SYS_openat, SYS_newfstatat}) {
    answer_if(BPF_JEQ, call, SECCOMP_RET_TRAP);
  }
  allow_with_first_argument(SYS_clone, BPF_JSET, CLONE_THREAD);
  allow_with_first_argument(SYS_tgkill, BPF_JEQ, getpid());  // For abort().
  answer(refusal);
  return code;
}

}  // namespace

void seal(const char* library) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int file = link::answers_socket + 1; file < 1024; ++file) close(file);
  library_file = open(library, O_RDONLY);

  // With no second process, a limit on the address space caps all of its memory: at half the
  // judge's.
  rlimit judges{}, memory{};
  getrlimit(RLIMIT_DATA, &judges);
  getrlimit(RLIMIT_AS, &memory);
  memory.rlim_cur = memory.rlim_max = std::min(memory.rlim_cur, judges.rlim_cur / 2);
  mallopt(M_ARENA_MAX, 1);  // Otherwise each thread reserves 64 MB.

  handle_signal(SIGSYS, on_file_call, 0);
  std::vector<sock_filter> code = filter();
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  // EINVAL is from a system without filters, such as an emulator. `grade` refuses to run on one.
  if (library_file < 0 || setrlimit(RLIMIT_AS, &memory) != 0 ||
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0 && errno != EINVAL)) {
    std::perror("the answer's process cannot be sealed");
    std::_Exit(EXIT_FAILURE);
  }
}

}  // namespace sim::answer
