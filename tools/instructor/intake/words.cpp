#include "intake/words.hpp"

#ifdef COURSE_HAS_UTF8PROC
#include <utf8proc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "system/error.hpp"

namespace course::tool {
namespace {

#ifdef COURSE_HAS_UTF8PROC

std::string without_accents(const std::string& text) {
  constexpr int options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                          UTF8PROC_STRIPMARK | UTF8PROC_IGNORE | UTF8PROC_LUMP;
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                   text.size(), &bytes, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  std::string plain = length < 0 ? text : std::string(bytes, bytes + length);
  // Unicode counts these as letters of their own, and not as letters with a mark.
  const std::pair<const char*, const char*> letters[] = {{"ł", "l"}, {"ø", "o"},  {"đ", "d"},
                                                         {"ı", "i"}, {"æ", "ae"}, {"œ", "oe"}};
  for (const auto& [letter, latin] : letters) plain = replace_all(plain, letter, latin);
  return plain;
}

#else

std::string without_accents(const std::string& /*text*/) {
  throw Error(exit_missing,
              "grade compares names with the utf8proc library, which was not found. Install "
              "libutf8proc-dev (on Debian and Ubuntu), and then run ./course doctor");
}

#endif

}  // namespace

Strings words_of(const std::string& text) {
  enum Sort { gap, digit, letter };
  Strings words;
  Sort last = gap;
  for (const unsigned char byte : without_accents(text)) {
    const Sort sort = std::isdigit(byte) ? digit : byte > 0x7F || std::isalpha(byte) ? letter : gap;
    if (sort != gap && sort != last) words.emplace_back();
    if (sort == digit && words.back() == "0") words.back().clear();  // Excel drops these too.
    if (sort != gap) words.back() += static_cast<char>(byte);
    last = sort;
  }
  return words;
}

std::string key_of(const Strings& words) {
  std::string key;
  for (std::size_t i = 0; i < words.size(); ++i) {
    key += (i > 0 && is_number(words[i - 1]) && is_number(words[i]) ? "." : "") + words[i];
  }
  return key;
}

std::string key_of(const std::string& text) { return key_of(words_of(text)); }

Strings keys_of_name(const std::string& name) {
  Strings words = words_of(name), keys;
  while (keys.size() < words.size()) {
    keys.push_back(key_of(words));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

bool is_number(const std::string& word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
}

bool are_among(const Strings& some, const Strings& all) {
  return std::ranges::all_of(some, [&](const std::string& word) { return contains(all, word); });
}

}  // namespace course::tool
