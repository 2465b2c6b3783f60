/// @file
/// The first half of reading a table: from lines to blocks of numbers, and the text around them.
#pragma once

#include <formats/array.hpp>
#include <formats/number.hpp>
#include <formats/text_file.hpp>

#include <cstdint>

namespace formats {

/// One line of text, or rows that follow each other and all have a label or all have none.
struct Block {
  /// What its lines hold.
  enum class Kind {
    text,      ///< Mostly words.
    labelled,  ///< Words, and then only numbers.
    plain      ///< Only numbers.
  };

  /// Where one line is. It is small, since a scan may have a line for each voxel.
  struct Row {
    std::uint32_t line;    ///< Its number.
    std::uint32_t width;   ///< Its numbers, or 0 for text.
    std::uint32_t indent;  ///< The empty cells before them, or the spaces if those separate cells.
  };

  Kind kind;                          ///< What its lines hold.
  std::string word;                   ///< Its first cell that is no number.
  std::size_t first_cells;            ///< The cells of its first line, words included.
  bool starts_with_quote;             ///< Whether that line does.
  std::vector<Row> rows{};            ///< Its lines.
  std::vector<double> values{};       ///< Their numbers.
  std::vector<Spelling> spellings{};  ///< One for each value.
  std::vector<Number> whole_lines{};  ///< The lines that can also be one number, such as `46,3`.
};

/// All that a file holds.
struct Blocks {
  std::vector<Block> blocks;  ///< In the file's order.
  char separator;             ///< What keeps cells apart; `' '` is any white space.
  bool has_tabs = false;      ///< Whether a row has a tab between two cells.
  bool has_comments = false;  ///< Whether any was left out.
};

/// Reads the rest of `file`, with the separator that finds the most numbers in its first lines.
Blocks read_blocks(TextFile& file, const Needs& needs);

/// Gives each doubtful value of `table`, which is one of `all`, the meaning that the others show.
/// Returns what the user should know about that, or an empty text.
/// @throws course::InputError if they show nothing, or both marks.
std::string settle_decimal_mark(const TextFile& file, const Blocks& all, Block& table);

/// Returns `word` as a number that `needs` has no objection to, and has a decimal point if any.
double to_value(const TextFile& file, std::string_view word, const Needs& needs);

}  // namespace formats
