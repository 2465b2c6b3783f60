#include "app/host_fields.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gray_scott {

HostFields starting_fields(const Grid& grid, Border border) {
  HostFields fields{std::vector(grid.field_size(), border.u),
                    std::vector(grid.field_size(), border.v)};
  const auto fill = [&](int top, int bottom, int left, int right, float u, float v) {
    for (int row = std::max(top, 0); row < bottom; ++row) {
      std::fill_n(&fields.u[grid.index(row, left)], right - left, u);
      std::fill_n(&fields.v[grid.index(row, left)], right - left, v);
    }
  };
  const int rows = grid.rows, columns = grid.columns;
  fill(0, rows, 0, columns, 1, 0);
  fill(7 * rows / 16 - 4, 8 * rows / 16 - 4, 7 * columns / 16, 8 * columns / 16, 0, 1);
  return fields;
}

double sum_of(const Grid& grid, const float* frame) {
  return std::accumulate(frame, frame + grid.frame_size(), 0.0);
}

bool is_bounded(const Grid& grid, const float* frame) {
  return std::all_of(frame, frame + grid.frame_size(), [](float v) { return std::abs(v) <= 100; });
}

}  // namespace gray_scott
