#include "system/text.hpp"

#include <algorithm>

namespace course::tool {

Strings split_lines(std::string_view text) {
  Strings lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != &parts.front()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (from.empty()) return text;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string indent(std::string_view text, std::size_t spaces) {
  std::string indented;
  for (const std::string& line : split_lines(text)) {
    indented.append(line.empty() ? 0 : spaces, ' ').append(line).append("\n");
  }
  return indented;
}

std::string abridge(std::string_view text, std::size_t most_lines) {
  constexpr std::size_t longest_line = 600;
  Strings lines = split_lines(text);
  if (const std::size_t count = lines.size(); count > most_lines) {
    lines.resize(most_lines);
    lines.push_back("... and " + std::to_string(count - most_lines) + " more lines");
  }
  for (std::string& line : lines) {
    if (line.size() > longest_line) line.replace(longest_line, std::string::npos, "...");
  }
  return join(lines, "\n");
}

std::string normalise(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return replace_all(std::string(text), "\r\n", "\n");
}

std::string escaped_for_html(std::string_view text) {
  std::string html;
  for (const unsigned char letter : text) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      html += "&#" + std::to_string(letter) + ";";
    } else {
      const bool is_control = letter < ' ' && letter != '\n' && letter != '\t';
      html += is_control ? '?' : static_cast<char>(letter);
    }
  }
  return html;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string number_of(std::uint64_t count, const std::string& noun) {
  const char* plural = noun.ends_with("ch") ? "es" : "s";
  return with_commas(count) + " " + noun + (count == 1 ? "" : plural);
}

bool contains(const Strings& strings, std::string_view wanted) {
  return std::find(strings.begin(), strings.end(), wanted) != strings.end();
}

void append(Strings& strings, const Strings& more) {
  strings.insert(strings.end(), more.begin(), more.end());
}

void add_once(Strings& strings, const std::string& one) {
  if (!contains(strings, one)) strings.push_back(one);
}

}  // namespace course::tool
