/// @file
/// What the tests of tasks 4 and 5 share. The functions are static, so that no answer can replace
/// them.
#pragma once

#include "app/reference.hpp"
#include "block_sync.hpp"
#include "harness/test.hpp"

namespace block_sync {

/// Checks `mix` on seeded values, and returns what the call counted.
static inline CourseSimCounts check_mix(Mixer mix, int count, int rounds) {
  harness::trying(fmt::format("count: {}, rounds: {}", count, rounds));
  const std::vector<int> numbers = harness::Random().integers(count, 0, 999);
  const std::vector<std::uint32_t> start(numbers.begin(), numbers.end());
  harness::DeviceOutput<std::uint32_t> values(start), spare(count);

  const harness::Meter meter;
  const std::uint32_t* const result = mix(values.data(), spare.data(), count, rounds);
  const CourseSimCounts counts = meter.read();
  if (result != values.data() && result != spare.data()) {
    harness::fail("what it returned is neither of the two buffers");
  }
  const std::vector<std::uint32_t> expected = reference::mix(start, rounds);
  const std::vector<std::uint32_t> other = (result == values.data() ? spare : values).read();
  harness::expect_equal_values("result", (result == values.data() ? values : spare).read(),
                               expected,
                               other == expected ? "The result is in the other buffer." : "");
  harness::expect_count("bytes copied to the host", counts.bytes_to_host, 0,
                        "The mixing must be done on the device.");
  return counts;
}

/// Fails unless `mix` is right, and throws when its launch is refused.
static inline void check_refused_launch(Mixer mix) {
  check_mix(mix, 64, 2);
  harness::DeviceOutput<std::uint32_t> values(64), spare(64);
  harness::expect_refused_launch_throws([&] { mix(values.data(), spare.data(), 64, 2); });
}

}  // namespace block_sync
