#include "harness/test.hpp"
#include "mover_checks.hpp"

namespace gray_scott {
namespace {

const char* overlap_advice(const Journey& journey) {
  if (journey.steps_in_default_stream) {
    return "The steps are in the default stream, which takes turns with every ordinary one. Give "
           "advance a stream of its own.";
  }
  return "Copy in a stream of its own, which is not the default one, and do not let the next steps "
         "wait for it: park the frame in a device buffer, which needs to be free only after "
         "advance.\n"
         "Nor may the host wait for a copy before it has queued the next steps: "
         "cudaDeviceSynchronize and cudaStreamSynchronize wait for the newest copy too, and an "
         "event can mark an older one.";
}

TEST(AnyBudget, MovesEveryFrame) { check_any_budget(move_overlapped); }

TEST(Fits, KeepsToTheBudget) { check_memory(move_overlapped); }

TEST(Fits, FreesEverything) { check_clean_up(move_overlapped); }

constexpr Grid grid{8, 20};
constexpr int frames = 20;

Journey check_pinned() {
  const Journey journey = check_film(move_overlapped, {grid, frames, 4 * frame_bytes(grid)});
  harness::expect_count("frames in pageable memory", journey.pageable_frames, 0,
                        "A copy to ordinary memory makes the host wait. Use course::PinnedBuffer.");
  return journey;
}

TEST(Pinned, MemoryHoldsTheFrames) { check_pinned(); }

TEST(Overlaps, CopiesAndTheSinkRunBesideTheSteps) {
  const Journey journey = check_pinned();
  harness::expect_at_least("percent of the bytes that can travel beside a kernel",
                           100.0 * journey.counts.overlapped_bytes / (frames * frame_bytes(grid)),
                           75, overlap_advice(journey));
  harness::expect_count("frames that the sink got with no later one queued", journey.idle_sinks, 0,
                        "Queue the next frame before you wait for this one.");
}

}  // namespace
}  // namespace gray_scott
