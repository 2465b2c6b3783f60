#include "runtime/host_watch.hpp"

#include <fmt/format.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "runtime/runtime.hpp"

namespace sim {
namespace {

Runtime* watched = nullptr;

void* interrupted_instruction(void* context) {
  [[maybe_unused]] const mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
  return reinterpret_cast<void*>(machine.gregs[REG_RIP]);
#elif defined(__aarch64__)
  return reinterpret_cast<void*>(machine.pc);
#else
  return nullptr;
#endif
}

/// Reporting allocates, which a signal handler should not. The program is ending anyway, and the
/// alarm ends it if the signal came while the heap was locked.
SourceLine interrupted_line(void* context) {
  alarm(20);
  return HostStack::interrupted_at(interrupted_instruction(context)).line();
}

void on_crash(int signal, siginfo_t* details, void* context) {
  Fault fault{"crash", interrupted_line(context), "", {}, ""};
  const auto address = reinterpret_cast<Address>(details->si_addr);
  const Region* const region = signal == SIGSEGV ? watched->memory.near(address) : nullptr;
  if (region != nullptr && !region->is_on_host()) {
    fault.kind = "bad-pointer";
    fault.message = fmt::format("host code uses a pointer into {}", describe(*region));
    fault.fix = "only kernels may follow a device pointer; copy with cudaMemcpy";
    add_history(fault, *region);
  } else if (signal == SIGABRT) {
    fault.message = "host code aborted, by a failed assertion or an exception that nothing caught";
  } else if (signal == SIGFPE) {
    fault.message = "host code divides an integer by zero";
  } else if (signal == SIGILL) {
    fault.message = "host code reached an illegal instruction";
    fault.fix = "look for a function that ends without returning its value";
  } else {
    fault.message = fmt::format("host code crashed (segmentation fault) through {}",
                                address < 65536 ? "a null pointer" : "an invalid pointer");
  }
  watched->reporter.fail(fault);
}

/// Comes once for each second of processor time, so a busy machine does not count against anyone.
void on_second(int /*signal*/, siginfo_t* /*details*/, void* context) {
  static std::uint64_t crossings_before = 0;
  static std::uint64_t idle_seconds = 0;
  const std::uint64_t crossings = watched->crossings;
  idle_seconds = crossings == crossings_before && crossings % 2 == 0 ? idle_seconds + 1 : 0;
  crossings_before = crossings;
  if (idle_seconds < watched->settings.host_seconds) return;
  watched->reporter.fail(
      {"timeout",
       interrupted_line(context),
       fmt::format("host code ran for {} s without a CUDA call, and was still here", idle_seconds),
       {},
       "look for a loop that never ends"});
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*), int flags) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | flags;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void watch_host(Runtime& state) {
  watched = &state;
  HostStack::here();  // The first call loads the unwinder, which is best not done in a handler.

  static std::array<char, 256 * 1024> spare_stack;  // For when the crash is a stack overflow.
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    handle(signal, on_crash, static_cast<int>(SA_RESETHAND));
  }

  if (state.settings.host_seconds == 0) return;
  handle(SIGVTALRM, on_second, SA_RESTART);
  const itimerval every_second{{1, 0}, {1, 0}};
  setitimer(ITIMER_VIRTUAL, &every_second, nullptr);
}

}  // namespace sim
