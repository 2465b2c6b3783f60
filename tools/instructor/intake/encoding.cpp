#include "intake/encoding.hpp"

#include <iconv.h>

#include <algorithm>

#include "system/error.hpp"
#include "system/json.hpp"
#include "system/text.hpp"

namespace course::tool {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

std::optional<std::string> text_of(const std::string& bytes) {
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const std::optional<std::string> text = is_utf16 ? to_utf8(bytes, "UTF-16") : bytes;
  return text && text->find('\0') == std::string::npos ? text : std::nullopt;
}

}  // namespace

std::optional<std::string> decode_text(const std::string& bytes) {
  const std::optional<std::string> text = text_of(bytes);
  if (!text) return std::nullopt;
  return replace_all(normalise(*text), "\r", "\n");
}

std::string valid_text(const std::string& bytes) { return Json::parse(json_text(bytes)); }

std::string decode_prose(const std::string& text) {
  return to_utf8(text, "UTF-8") ? text : valid_text(to_utf8(text, "CP1252").value_or(text));
}

std::string read_prose(const fs::path& file) {
  const std::optional<std::string> text = text_of(read_file(file));
  if (text) return decode_prose(*text);
  throw Error(exit_usage, file.string() + " is not text. Save it as " +
                              (file.extension() == ".txt" ? "plain text" : "CSV"));
}

std::string decode_name(const std::string& bytes) {
  std::string name = to_utf8(bytes, "UTF-8") ? bytes : to_utf8(bytes, "CP437").value_or(bytes);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return name;
}

}  // namespace course::tool
