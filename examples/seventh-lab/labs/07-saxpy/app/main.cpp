// The lab's program: what ./course run saxpy runs.

#include "saxpy.hpp"

#include <course/device_buffer.hpp>
#include <course/exit_code.hpp>

#include <fmt/ranges.h>

#include <vector>

int main() {
  try {
    std::vector<float> values{1, 2, 3};
    course::DeviceBuffer<float> x(values.size()), y(values.size());
    x.copy_from(values.data());
    y.copy_from(values.data());
    saxpy::add(10, x.data(), y.data(), static_cast<int>(values.size()));
    y.copy_to(values.data());
    fmt::print("{}\n", fmt::join(values, " "));
    return course::exit_success;
  } catch (...) {
    return course::report_exception("saxpy");
  }
}
