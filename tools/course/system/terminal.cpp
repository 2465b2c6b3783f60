#include "system/terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace course::tool {
namespace {

std::atomic<double> printed_at{0};

void print_line(std::FILE* stream, std::string line) {
  printed_at = seconds_now();
  if (!line.ends_with('\n')) line += '\n';
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fflush(stream);  // Keeps the two streams in order when they share a pipe.
}

}  // namespace

std::string styled(const std::string& text, Style style) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0')) return text;
  return "\033[" + std::to_string(static_cast<int>(style)) + "m" + text + "\033[0m";
}

void print_result(const std::string& line) { print_line(stdout, line); }
void print_progress(const std::string& line) { print_line(stderr, line); }

double seconds_now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double last_printed_at() { return printed_at; }

}  // namespace course::tool
