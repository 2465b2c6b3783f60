#include "harness/test.hpp"
#include "mover_checks.hpp"

namespace gray_scott {
namespace {

TEST(AnyBudget, MovesEveryFrame) { check_any_budget(move_in_batches); }

TEST(Fits, KeepsToTheBudget) { check_memory(move_in_batches); }

TEST(Fits, FreesEverything) { check_clean_up(move_in_batches); }

TEST(FewTrips, ABatchTravelsWhole) {
  constexpr Grid grid{8, 20};
  const Journey journey = check_film(move_in_batches, {grid, 20, 8 * frame_bytes(grid)});
  const char* const advice =
      "Fill the budget with frames on the device, and then copy them in one call.";
  harness::expect_at_most("trips to the host", journey.trips, 3, advice);
  harness::expect_at_most("waits for the device", journey.counts.host_waits, 8, advice);
  harness::expect_at_most("frames' worth of bytes to the host",
                          1.0 * journey.counts.bytes_to_host / frame_bytes(grid), 24,
                          "Leave the border and the padding behind.");
  harness::expect_at_most("frames' room on the device",
                          1.0 * journey.most_device_bytes / frame_bytes(grid), 8,
                          "A batch must fit in film.budget.");
}

}  // namespace
}  // namespace gray_scott
