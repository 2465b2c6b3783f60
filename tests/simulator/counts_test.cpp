// The counts that tasks are graded by.
#include <gtest/gtest.h>

#include "ptx_machine.hpp"

namespace {

/// The sectors that one warp's load touches, when lane `i` reads at `first + i * stride` bytes.
std::uint64_t sectors(const std::string& type, int stride, int first = 0) {
  PtxMachine machine;
  machine.words = 2048;
  machine.run("mad.wide.u32 %d0, %id, " + std::to_string(stride) + ", %out; ld.global." + type +
              " %d1, [%d0+" + std::to_string(first) + "];");
  EXPECT_EQ(machine.counts.load_requests, 1U);
  return machine.counts.load_sectors;
}

TEST(Counts, ARequestTouchesEachOfItsSectorsOnce) {
  EXPECT_EQ(sectors("u32", 0), 1U);
  EXPECT_EQ(sectors("u8", 1), 1U);
  EXPECT_EQ(sectors("u32", 4), 4U);
  EXPECT_EQ(sectors("u32", 4, 4), 5U);
  EXPECT_EQ(sectors("u64", 8), 8U);
  EXPECT_EQ(sectors("u32", 8), 8U);
  EXPECT_EQ(sectors("u32", 128), 32U);
}

TEST(Counts, TheOrderOfLanesInARequestDoesNotMatter) {
  PtxMachine machine;
  machine.run(
      "mul.lo.u32 %r0, %id, 9; and.b32 %r0, %r0, 31; mad.wide.u32 %d0, %r0, 4, %out; st.u32 [%d0], "
      "1;");
  EXPECT_EQ(machine.counts.store_sectors, 4U);
  EXPECT_EQ(machine.counts.stored_bytes, 128U);
}

TEST(Counts, SharedMemoryHasNoSectors) {
  PtxMachine machine;
  machine.run(".shared .u32 word; cvta.shared.u64 %d0, word; st.u32 [%d0], 1;");
  EXPECT_EQ(machine.counts.store_requests, 0U);
}

TEST(Counts, IdleLanesCostWarpInstructionsButAreNotThreadInstructions) {
  PtxMachine machine;
  machine.run("");
  const CourseSimCounts frame = machine.counts;
  machine.run("setp.ge.u32 %p0, %id, 3; @%p0 bra done; fma.rn.f32 %f0, %f0, %f0, %f0; done:");
  EXPECT_EQ(machine.counts.warp_instructions - frame.warp_instructions, 3U);
  EXPECT_EQ(machine.counts.thread_instructions - frame.thread_instructions, 32U + 32U + 3U);
  EXPECT_EQ(machine.counts.float_operations, 3U);
  EXPECT_EQ(machine.counts.divergent_branches, 1U);
}

}  // namespace
