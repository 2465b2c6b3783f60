#include <formats/matrix.hpp>

#include <formats/matrix_market.hpp>
#include <formats/plain_rows.hpp>

namespace formats {

Matrix read_matrix(const std::string& path, const MatrixLimits& limits) {
  MatrixText file(path, limits);
  std::optional<std::string> line = file.next_line();
  for (; line && is_comment(*line); line = file.next_line()) {
    if (is_matrix_market_banner(*line)) return read_matrix_market(file, *line);
    if (line->rfind("# type: sparse", 0) == 0) {
      file.fail("this is Octave's list of places, and not rows. Save full(A) in its place");
    }
  }
  if (!line) file.fail("the file has no numbers");
  // Without their header, three lines of coordinates would pass for a 3x3 matrix.
  if (path.size() > 4 && lower_case(path.substr(path.size() - 4)) == ".mtx") {
    file.fail("the %%MatrixMarket header is missing. If these are plain rows, rename the file");
  }
  return read_plain_rows(file, std::move(*line));
}

}  // namespace formats
