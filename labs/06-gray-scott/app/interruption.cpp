#include "app/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace gray_scott {
namespace {

// The handler may run in any thread, the CUDA driver's included, so one atomic decides who ends the
// program. It holds one of these, or the number of a signal that waits for a write to finish.
constexpr int idle = 0, writing = -1, ending = -2;
std::atomic<int> state{idle};

char last_words[8192];
std::size_t last_words_size = 0;

void end_by(int signal) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, last_words, last_words_size);
  std::signal(signal, SIG_DFL);
  std::raise(signal);  // So a script that ran the program stops too.
}

void on_signal(int signal) {
  int seen = state;
  while (seen == idle || seen == writing) {
    if (!state.compare_exchange_weak(seen, seen == idle ? ending : signal)) continue;
    if (seen == idle) end_by(signal);
    return;
  }
}

}  // namespace

void watch_for_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // What the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

Uninterrupted::Uninterrupted() {
  for (int seen = idle; !state.compare_exchange_strong(seen, writing); seen = idle) pause();
}

Uninterrupted::~Uninterrupted() {
  int seen = writing;
  if (!state.compare_exchange_strong(seen, idle)) end_by(seen);
}

void Uninterrupted::set_last_words(const std::string& text) const {
  last_words_size = text.copy(last_words, sizeof last_words);
}

}  // namespace gray_scott
