#include "labs/starter.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

#include "system/error.hpp"
#include "system/text.hpp"

namespace course::tool {
namespace {

constexpr std::string_view begin_marker = "// BEGIN SOLUTION";
constexpr std::string_view end_marker = "// END SOLUTION";
constexpr std::string_view continuation = "// ...";

[[noreturn]] void reject(const std::string& file, std::size_t index, const std::string& cause) {
  throw Error(exit_usage, file + ":" + std::to_string(index + 1) + ": " + cause);
}

/// A marker that is misspelt or shares a line with code would otherwise publish the solution.
bool mentions_marker(const std::string& line) {
  const std::string lower = lower_case(line);
  return lower.find("begin solution") != std::string::npos ||
         lower.find("end solution") != std::string::npos;
}

/// Appends the stub for the region that opens at `lines[begin]`, and returns where it closes.
std::size_t replace_region(const Strings& lines, std::size_t begin, const std::string& file,
                           Strings& starter) {
  const std::string margin = lines[begin].substr(0, lines[begin].find('/'));
  const std::string rest = trim(lines[begin]).substr(begin_marker.size());
  if (!rest.starts_with(": ")) reject(file, begin, "say what to do: // BEGIN SOLUTION: text");
  starter.push_back(margin + "// TODO" + rest);

  std::size_t i = begin + 1;
  for (; i < lines.size() && trim(lines[i]).starts_with(continuation); ++i) {
    starter.push_back(margin + "// " + trim(trim(lines[i]).substr(continuation.size())));
  }
  if (!margin.empty()) starter.push_back(margin + "course::not_started();");

  while (i < lines.size() && !mentions_marker(lines[i])) ++i;
  if (i == lines.size() || trim(lines[i]) != end_marker) {
    reject(file, begin, "this BEGIN SOLUTION has no // END SOLUTION");
  }
  return i;
}

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Where the comment, literal, name or lone character at `at` ends.
std::size_t end_of_token(std::string_view source, std::size_t at) {
  const auto past = [&](std::string_view closing) {
    return std::min(source.find(closing, at + 2), source.size()) + closing.size();
  };
  if (source.substr(at, 2) == "//") return past("\n");
  if (source.substr(at, 2) == "/*") return past("*/");

  const char first = source[at];
  std::size_t end = at + 1;
  if (first == '"' || first == '\'') {
    while (end < source.size() && source[end] != first && source[end] != '\n') {
      end += source[end] == '\\' ? 2 : 1;
    }
    return end + 1;
  }
  // A number may hold digit separators, which open no literal.
  while (is_in_name(first) && end < source.size() &&
         (is_in_name(source[end]) || (source[end] == '\'' && first <= '9'))) {
    ++end;
  }
  return end;
}

}  // namespace

std::string make_starter(const std::string& solution, const std::string& file) {
  const Strings lines = split_lines(normalise(solution));
  Strings starter;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (trim(lines[i]).starts_with(begin_marker)) {
      i = replace_region(lines, i, file, starter);
    } else if (mentions_marker(lines[i])) {
      reject(file, i, "expected // BEGIN SOLUTION: text, on a line of its own");
    } else {
      starter.push_back(lines[i]);
    }
  }
  std::string text = join(starter, "\n") + "\n";
  if (not_started_line(text) == 0) {
    throw Error(exit_usage, file +
                                ": no // BEGIN SOLUTION lies inside a function, so the starter "
                                "would count as started");
  }
  return text;
}

int not_started_line(const std::string& source) {
  const std::string_view text = source;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = end_of_token(text, at);
    if (text.substr(at, end - at) == "not_started") {
      const std::size_t next = text.find_first_not_of(" \t\r\n", end);
      if (next != std::string_view::npos && text[next] == '(') {
        return 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'));
      }
    }
    at = end;
  }
  return 0;
}

std::string code_alone(const std::string& source) {
  std::string code;
  for (std::size_t at = 0, end = 0; at < source.size(); at = end) {
    end = end_of_token(source, at);
    const std::string token = trim(source.substr(at, end - at));
    if (!token.starts_with("//") && !token.starts_with("/*")) code += token;
  }
  return code;
}

}  // namespace course::tool
