// Bad addresses in each state space.
#include <gmock/gmock.h>

#include "ptx_machine.hpp"

namespace {

using enum sim::FaultKind;
using testing::Each, testing::HasSubstr;

void expect_fault(const char* body, sim::FaultKind kind, const char* message) {
  SCOPED_TRACE(body);
  PtxMachine machine;
  machine.declarations = ".const .align 4 .b8 table[16]; .extern .shared .align 4 .b8 dynamic[];";
  machine.run(body);
  ASSERT_EQ(machine.faults.size(), 1U);
  EXPECT_EQ(machine.faults[0].kind, kind);
  EXPECT_THAT(machine.faults[0].message, HasSubstr(message));
  EXPECT_EQ(machine.faults[0].where, (sim::SourceLine{"test.cu", 10}));
}

TEST(Address, OutOfBoundsNamesTheThreadAndTheBuffer) {
  expect_fault("st.global.u32 [%mine+4], 1;", out_of_bounds,
               "thread 31 of block 0 writes 4 bytes at byte 128 of a device buffer of 128 bytes");
  expect_fault("ld.u32 %r0, [%mine+-4];", out_of_bounds, "at byte -4 of a device buffer");
  expect_fault("red.add.u32 [%out+0x100000000], 1;", out_of_bounds, "far outside every buffer");
  expect_fault("ld.const.u32 %r0, [table+16];", out_of_bounds, "of table (16 bytes)");
  expect_fault("ld.param.u64 %d0, [buffer+8];", out_of_bounds, "its parameters");
  expect_fault(".local .align 4 .b8 array[16]; st.local.u32 [array+16], 1;", out_of_bounds,
               "local arrays");
  expect_fault("st.shared.u32 [dynamic], 1;", out_of_bounds, "dynamic shared memory (0 bytes)");
}

TEST(Address, PinnedMemoryRunsOutAndComesBack) {
  sim::GlobalMemory memory(1000);
  sim::Region* const first = memory.allocate(sim::Region::Kind::pinned, 3000);
  EXPECT_EQ(memory.allocate(sim::Region::Kind::pinned, 1001), nullptr);
  memory.free(*first);
  EXPECT_NE(memory.allocate(sim::Region::Kind::pinned, 4000), nullptr);
}

TEST(Address, OneSharedArrayDoesNotRunIntoTheNext) {
  expect_fault(".shared .u32 first[4], second[4]; st.shared.u32 [first+16], 1;", out_of_bounds,
               "of first (16 bytes)");
  expect_fault(".shared .u32 first[4], second[4]; cvta.shared.u64 %d0, second; st.u32 [%d0+-4], 1;",
               out_of_bounds, "at byte -4 of second");
}

TEST(Address, OtherFaultsHaveKindsOfTheirOwn) {
  expect_fault("ld.v4.u32 {%r0, %r1, %r2, %r3}, [%out+4];", misaligned, "not a multiple of 16");
  expect_fault("ld.u32 %r0, [8];", bad_pointer, "null pointer");
  expect_fault("ld.u32 %r0, [0x7ffc00000000];", bad_pointer, "not to device memory");
  expect_fault("cvta.const.u64 %d0, table; st.u32 [%d0], 1;", bad_pointer, "may only read");
}

TEST(Address, AFaultIsToldOnceWithACountAndSparesTheOtherLanes) {
  PtxMachine machine;
  machine.shape.grid[0] = 3;
  machine.words = 40;
  EXPECT_THAT(machine.run("st.global.u32 [%mine], 7;"), Each(7));
  ASSERT_EQ(machine.faults.size(), 1U);
  ASSERT_EQ(machine.faults[0].notes.size(), 1U);
  EXPECT_EQ(machine.faults[0].notes[0].text, "this happened 56 times in kernel test");
}

TEST(Address, AFaultInALibraryHeaderNamesTheCallersLine) {
  PtxMachine machine;
  machine.declarations = R"(.file 2 "/usr/include/library.h")";
  machine.run(R"(
      .loc 1 20 1
      .loc 2 5 1, function_name $name, inlined_at 1 20 1
      .loc 1 30 1
      .loc 2 5 1, function_name $name, inlined_at 1 30 1
      .loc 2 99 1, function_name $name, inlined_at 2 5 1
      ld.u32 %r0, [0];)");
  ASSERT_EQ(machine.faults.size(), 1U);
  EXPECT_EQ(machine.faults[0].where, (sim::SourceLine{"test.cu", 30}));
}

}  // namespace
