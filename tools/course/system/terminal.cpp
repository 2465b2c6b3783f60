#include "system/terminal.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace course::tool {
namespace {

void print_line(std::FILE* stream, std::string line) {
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

}  // namespace course::tool
