#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>

#include "rules.hpp"

namespace course::confine {
namespace {

constexpr unsigned refusal = SECCOMP_RET_ERRNO | EPERM;

/// A seccomp program: a list of refusals, and leave for every other call.
class Filter {
 public:
  Filter() {
    load(offsetof(seccomp_data, arch));
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0));
    answer(refusal);
    // From io_uring on, calls do what older ones do in ways that a filter cannot follow. The C
    // library falls back on the older ones.
    load(offsetof(seccomp_data, nr));
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, SYS_io_uring_setup, 0, 1));
    answer(SECCOMP_RET_ERRNO | ENOSYS);
  }

  void refuse(std::initializer_list<unsigned> calls, unsigned cause = EPERM) {
    for (const unsigned call : calls) {
      load(offsetof(seccomp_data, nr));
      code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
      answer(SECCOMP_RET_ERRNO | cause);
    }
  }

  /// Refuses `call` if its argument number `index` has any of `bits`.
  void refuse_with(unsigned call, unsigned index, unsigned bits) {
    load(offsetof(seccomp_data, nr));
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3));
    load(offsetof(seccomp_data, args) + index * sizeof(seccomp_data::args[0]));
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, 1));
    answer(refusal);
  }

  void install() {
    answer(SECCOMP_RET_ALLOW);
    const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
    require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0, "filter system calls");
  }

 private:
  void load(unsigned offset) { code_.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)); }
  void answer(unsigned verdict) { code_.push_back(BPF_STMT(BPF_RET | BPF_K, verdict)); }

  std::vector<sock_filter> code_;
};

}  // namespace

void filter_system_calls(const std::string& job) {
  Filter filter;
  filter.refuse(
      {SYS_setsid, SYS_setpgid, SYS_ptrace, SYS_unshare, SYS_keyctl, SYS_add_key, SYS_request_key});
  filter.refuse_with(SYS_clone, 0, CLONE_NEWUSER | CLONE_PARENT);
  filter.refuse({SYS_connect}, ENOENT);
  // NVIDIA's driver opens a local socket of its own.
  filter.refuse_with(SYS_socket, 0, job == "gpu" ? ~unsigned{AF_UNIX} : ~0U);
  if (job != "compiler") {
    // The tool reads what a test leaves behind, so that must be plain files in one folder.
    filter.refuse({SYS_mkdir,     SYS_mkdirat, SYS_symlink, SYS_symlinkat, SYS_link,
                   SYS_linkat,    SYS_mknod,   SYS_mknodat, SYS_rename,    SYS_renameat,
                   SYS_renameat2, SYS_chmod,   SYS_fchmod,  SYS_fchmodat,  SYS_fallocate,
                   SYS_shmget,    SYS_msgget,  SYS_semget,  SYS_mq_open,   SYS_memfd_create});
    filter.refuse({SYS_unlink, SYS_unlinkat}, ENOENT);  // The driver gives up on any other answer.
    filter.refuse_with(SYS_open, 1, O_TMPFILE & ~O_DIRECTORY);
    filter.refuse_with(SYS_openat, 2, O_TMPFILE & ~O_DIRECTORY);
  }
  filter.install();
}

}  // namespace course::confine
