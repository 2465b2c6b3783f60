// The parts of the model of time, on PTX and traces that are written for the test.
#include <gmock/gmock.h>

#include "isa/isa.hpp"
#include "ptx_machine.hpp"
#include "timing/code/machine_code.hpp"
#include "timing/memory/l2_cache.hpp"
#include "timing/record/census.hpp"

namespace {

namespace timing = sim::timing;
using timing::Pipe;

timing::Card small_card() {
  timing::Card card;
  card.threads_per_multiprocessor = 2048;
  card.blocks_per_multiprocessor = 32;
  card.registers_per_multiprocessor = 65536;
  card.shared_bytes_per_multiprocessor = 233472;
  card.reserved_shared_bytes_per_block = 1024;
  card.arithmetic_latency = 4;
  card.l2_latency = 280;
  card.l2_bytes = 1 << 20;
  card.dram_least_bytes = 96;
  return card;
}

TEST(Occupancy, IsSetByTheScarcestResource) {
  const auto occupancy = [](unsigned registers, unsigned threads, unsigned shared_bytes) {
    const timing::Occupancy found =
        occupancy_of({.registers = registers}, threads, shared_bytes, small_card());
    return std::to_string(found.blocks) + " " + found.limit;
  };
  EXPECT_EQ(occupancy(32, 256, 0), "8 threads");
  EXPECT_EQ(occupancy(32, 32, 0), "32 blocks");
  EXPECT_EQ(occupancy(33, 256, 0), "6 registers");
  EXPECT_EQ(occupancy(128, 1024, 0), "0 registers");
  EXPECT_EQ(occupancy(32, 64, 48 * 1024), "4 shared memory");
}

/// The machine instructions of one pass through `body`, in the order of their issue.
std::vector<Pipe> pipes_of(const std::string& body) {
  PtxMachine machine;
  machine.declarations = ".shared .align 16 .b8 tile[1024];";
  const std::string text = machine.module_for(body);
  sim::GlobalMemory memory(1 << 20);
  sim::Module module(text, memory, sim::isa::decode);
  std::vector<Pipe> pipes;
  for (const auto& stretch :
       assemble(module.kernel("test"), {.registers = 32}, small_card()).stretches) {
    for (const auto& operation : stretch.once) {
      if (operation.pipe == Pipe::floats || operation.pipe >= Pipe::branch)
        pipes.push_back(operation.pipe);
    }
  }
  pipes.pop_back();  // The exit.
  return pipes;
}

TEST(MachineCode, FusesAProductAndASumUnlessTheyAreRounded) {
  EXPECT_EQ(pipes_of("mul.f32 %f1, %f0, %f0; add.f32 %f2, %f1, %f0;").size(), 1U);
  EXPECT_EQ(pipes_of("mul.rn.f32 %f1, %f0, %f0; add.rn.f32 %f2, %f1, %f0;").size(), 2U);
}

TEST(MachineCode, JoinsSharedLoadsOnlyIfTheyAreAligned) {
  const auto loads_with_shift = [](const std::string& shift) {
    return pipes_of("mov.u32 %r0, tile; shl.b32 %r1, %id, " + shift + R"(; add.s32 %r2, %r0, %r1;
      ld.shared.f32 %f0, [%r2]; ld.shared.f32 %f1, [%r2+4];
      ld.shared.f32 %f2, [%r2+8]; ld.shared.f32 %f3, [%r2+12];)")
        .size();
  };
  EXPECT_EQ(loads_with_shift("4"), 1U);
  EXPECT_EQ(loads_with_shift("3"), 2U);
  EXPECT_EQ(loads_with_shift("2"), 4U);
}

TEST(MachineCode, MovesLoadsUpButNotPastAStoreThatMayAlias) {
  const std::string first = "ld.global.f32 %f0, [%mine]; add.f32 %f1, %f0, %f0;";
  EXPECT_THAT(pipes_of(first + "ld.global.f32 %f2, [%out]; add.f32 %f3, %f2, %f2;"),
              testing::ElementsAre(Pipe::memory, Pipe::memory, Pipe::floats, Pipe::floats));
  EXPECT_THAT(pipes_of(first + "st.global.f32 [%mine], %f1; ld.global.f32 %f2, [%out];"),
              testing::ElementsAre(Pipe::memory, Pipe::floats, Pipe::memory, Pipe::memory));
}

TEST(MachineCode, TurnsOnlyShortBranchesIntoPredicates) {
  const auto branches_over = [](int instructions) {
    std::string body = "setp.eq.u32 %p0, %id, 0; @%p0 bra END;";
    for (int i = 0; i < instructions; ++i) body += "fma.rn.f32 %f0, %f0, %f0, %f0;";
    return std::ranges::count(pipes_of(body + "END:"), Pipe::branch);
  };
  EXPECT_EQ(branches_over(3), 0);
  EXPECT_EQ(branches_over(30), 1);
}

TEST(L2Cache, KeepsWhatFitsAndWritesBackWhatItDrops) {
  const timing::Card card = small_card();
  timing::L2Cache l2(card);
  const auto dram_bytes_of = [&](std::uint64_t first, std::uint64_t lines, bool writes) {
    double bytes = 0;
    const timing::L2Cache::Visitor visitor{l2.new_block()};
    for (std::uint64_t line = first; line < first + lines; ++line) {
      timing::LineUse use{.line = line, .sectors = 0b1111};
      writes ? l2.write(use, 128, visitor) : l2.read(use, visitor);
      bytes += use.dram_bytes;
    }
    return bytes;
  };
  EXPECT_EQ(dram_bytes_of(1, 1024, false), 1024 * 128);
  EXPECT_EQ(dram_bytes_of(1, 1024, false), 0);
  l2.empty();
  EXPECT_EQ(dram_bytes_of(1, 1024, true), 0);
  EXPECT_EQ(dram_bytes_of(1 << 20, 1 << 16, false), ((1 << 16) + 1024) * 128);
}

TEST(Census, OneBlockTooManyCostsAWholeWave) {
  const auto busiest_work_of = [](unsigned blocks) {
    timing::Census census(blocks, 10, 2, 0);
    for (unsigned block = 0; block < blocks; ++block) {
      timing::BlockTrace trace{{{}}, 100};
      census.add(trace, false);
    }
    EXPECT_EQ(census.kept.size(), (blocks + 9) / 10);
    return census.busiest_work;
  };
  EXPECT_EQ(busiest_work_of(10), 100);
  EXPECT_EQ(busiest_work_of(11), 200);
  EXPECT_EQ(busiest_work_of(50), 500);
}

}  // namespace
