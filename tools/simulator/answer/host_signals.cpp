// Tells the judge where host code crashes or loops for ever, and opens the pinned pages it touches.
#include <execinfo.h>
#include <ucontext.h>

#include "answer/judge_link.hpp"
#include "report/signals.hpp"

namespace sim::answer {
namespace {

std::uint64_t most_seconds = 0;

greg_t register_in(void* context, int name) {
  return static_cast<ucontext_t*>(context)->uc_mcontext.gregs[name];
}

void on_crash(int signal, siginfo_t* details, void* context) {
  const auto address = reinterpret_cast<Address>(details->si_addr);
  const Address instruction = register_in(context, REG_RIP);
  if (signal == SIGSEGV && is_pinned_address(address)) {
    constexpr greg_t fault_was_write = 2;
    const bool is_write = (register_in(context, REG_ERR) & fault_was_write) != 0;
    const int saved_errno = errno;
    judge().fetch_page(address, is_write ? link::Touch::write : link::Touch::read, instruction);
    errno = saved_errno;
    return;
  }
  // A null pointer from malloc would otherwise look like any other.
  if (mmap(nullptr, 64 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) {
    say_out_of_memory();
  }
  judge().give_up(link::Kind::crash, link::Message().put(signal).put(address), instruction);
}

void on_second(int /*signal*/, siginfo_t* /*details*/, void* context) {
  static std::uint64_t crossings_before = 0;
  static std::uint64_t seconds = 0;
  const std::uint64_t crossings = judge().crossings;
  seconds = crossings == crossings_before ? seconds + 1 : 0;
  crossings_before = crossings;
  if (seconds >= most_seconds)
    judge().give_up(link::Kind::stall, {}, register_in(context, REG_RIP));
}

}  // namespace

void watch_host_code(std::uint64_t seconds_between_calls) {
  void* frame = nullptr;
  backtrace(&frame, 1);  // The first call loads the unwinder.
  std::set_new_handler([] {
    say_out_of_memory();
    throw std::bad_alloc();
  });
  use_spare_stack();
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    handle_signal(signal, on_crash, 0);
  }
  most_seconds = seconds_between_calls;
  if (most_seconds != 0) call_each_second(on_second);
}

}  // namespace sim::answer
