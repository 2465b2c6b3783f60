// The lab's program: what ./course run saxpy runs.

#include "saxpy.hpp"

#include <course/exit_code.hpp>
#include <course/transfers.hpp>

#include <fmt/ranges.h>

#include <vector>

int main() {
  try {
    const std::vector<float> values{1, 2, 3};
    auto x = course::to_device(values), y = course::to_device(values);
    saxpy::add(10, x.data(), y.data(), static_cast<int>(values.size()));
    fmt::print("{}\n", fmt::join(course::to_host(y), " "));
    return course::exit_success;
  } catch (...) {
    return course::report_exception("saxpy");
  }
}
