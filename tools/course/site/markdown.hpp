/// @file
/// Reads and rewrites Markdown: its fenced code, links and headings.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace course::tool {

/// A fenced block, or the prose between two.
struct Passage {
  bool is_fenced = false;
  std::string label;  ///< What follows the opening fence, such as "cpp".
  std::string text;   ///< Whole lines, without the fences.
  std::size_t line = 0;

  std::string markdown() const;
};

std::vector<Passage> split_at_fences(const std::string& text);

struct Link {
  std::string words;
  std::string target;
  bool is_picture = false;

  /// Whether it leads to a file, and not to the web.
  bool is_local() const { return target.find(':') == std::string::npos; }

  /// The file that it names from within `page`, which may be `page` itself.
  fs::path file(const fs::path& page) const;

  /// What follows the `#`, or nothing.
  std::string anchor() const;

  /// The same link as Markdown, to `new_target`.
  std::string to(const std::string& new_target) const;
};

/// Replaces each inline link and picture outside code by what `rewrite` returns for it.
std::string rewrite_links(const std::string& text,
                          const std::function<std::string(const Link&)>& rewrite);

/// Replaces each `code span` in `prose`, with its backquotes, by what `rewrite` returns for the
/// code.
std::string rewrite_code_spans(std::string prose, std::string (*rewrite)(const std::string&));

/// The words of `line` if it is a heading, or else nothing.
std::string heading_of(const std::string& line);

/// The anchor that GitHub gives a heading, without any letter that is not ASCII.
std::string anchor_of(const std::string& heading);

/// Returns the text of `deck` with each fence that names a file filled in afresh. Throws an Error
/// that names the line of a fence whose file or part is missing, or which has C++ from no file.
std::string with_code_cut_in(const fs::path& deck);

}  // namespace course::tool
