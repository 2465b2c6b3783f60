// Happens-before, against a slow and plain statement of the same rules.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "ptx_machine.hpp"

namespace {

/// One step of a straight program that two blocks of two warps run.
struct Step {
  enum Kind : std::uint8_t {
    read,
    write,
    atomic,
    read_byte,
    write_byte,
    barrier,
    warp_sync,
    half_warp_sync
  };
  Kind kind;
  unsigned thread;  ///< Which one makes the access.
  unsigned byte;

  [[nodiscard]] bool is_access() const { return kind <= write_byte; }
  [[nodiscard]] bool writes() const { return kind != read && kind != read_byte; }
  [[nodiscard]] bool is_byte() const { return kind == read_byte || kind == write_byte; }
};

std::string ptx_of(const std::vector<Step>& steps) {
  std::string text = "and.b32 %r0, %id, 16; shl.b32 %r1, 0xffff, %r0;\n";
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [kind, thread, byte] = steps[i];
    const std::string word = fmt::format("[%out+{}]", byte / 4 * 4);
    const std::array<std::string, 8> code = {
        fmt::format("@%p0 ld.u32 %r2, {}", word),
        fmt::format("@%p0 st.u32 {}, {}", word, 0x01010101 * (2 * i + 1)),
        fmt::format("@%p0 red.and.b32 {}, 0", word),
        fmt::format("@%p0 ld.u8 %r2, [%out+{}]", byte),
        fmt::format("@%p0 st.u8 [%out+{}], {}", byte, 2 * i + 1),
        "bar.sync 0",
        "bar.warp.sync -1",
        "bar.warp.sync %r1"};
    text += fmt::format("setp.eq.u32 %p0, %id, {}; {};\n", thread, code[kind]);
  }
  return text;
}

bool has_race(const std::vector<Step>& steps) {
  for (auto a = steps.begin(); a != steps.end(); ++a) {
    unsigned group = 1;  // The size of the aligned groups of threads that have met since `a`.
    for (auto b = a + 1; b != steps.end() && a->is_access(); ++b) {
      if (!b->is_access()) {
        group = std::max(group, 64U >> (b->kind - Step::barrier));
        continue;
      }
      const bool overlap =
          a->is_byte() && b->is_byte() ? a->byte == b->byte : a->byte / 4 == b->byte / 4;
      const bool clash =
          (a->writes() || b->writes()) && !(a->kind == Step::atomic && b->kind == Step::atomic);
      if (overlap && clash && a->thread / group != b->thread / group) return true;
    }
  }
  return false;
}

TEST(Races, WithBarriersAloneEveryOrderFindsExactlyThem) {
  constexpr std::array threads = {0U, 1U, 16U, 32U, 33U, 64U};
  std::mt19937 random(1);
  int racy = 0;
  constexpr int programs = 1500;
  for (int program = 0; program < programs; ++program) {
    std::vector<Step> steps(2 + random() % 9);
    for (Step& step : steps) {
      step = {static_cast<Step::Kind>(random() % 8), threads[random() % threads.size()],
              static_cast<unsigned>(random() % 8)};
    }
    const std::string ptx = ptx_of(steps);
    const bool is_racy = has_race(steps);
    racy += is_racy ? 1 : 0;
    for (const auto order : {sim::Order::Kind::ascending, sim::Order::Kind::descending}) {
      PtxMachine machine;
      machine.has_all_checks = true;
      machine.shape = {{2, 1, 1}, {64, 1, 1}};
      machine.schedule.order.kind = order;
      machine.run(ptx);
      ASSERT_EQ(!machine.faults.empty(), is_racy) << ptx;
    }
  }
  EXPECT_GT(racy, programs / 4);
  EXPECT_LT(racy, programs * 3 / 4);
}

/// What is said of block 0 handing a word to block 1: "", "warning" or "error".
std::string hand_over(const std::string& signal, const std::string& wait,
                      const std::string& then = "") {
  PtxMachine machine;
  machine.has_all_checks = true;
  machine.shape = {{2, 1, 1}, {1, 1, 1}};
  std::array<std::string, 2> verdicts;
  for (const int descends : {0, 1}) {
    machine.schedule.order.kind = static_cast<sim::Order::Kind>(descends);
    machine.run(fmt::format(R"(
        setp.eq.u32 %p0, %id, 1; @%p0 bra spin;
        st.u32 [%out+4], 7; {}; ret;
      spin: {} %r0, [%out]; setp.eq.u32 %p0, %r0, 0; @%p0 bra spin;
        {} ld.u32 %r1, [%out+4];)",
                            signal, wait, then));
    for (const sim::Fault& fault : machine.faults)
      verdicts[descends] = fault.is_warning ? "warning" : "error";
  }
  EXPECT_EQ(verdicts[0], verdicts[1]) << signal;
  return verdicts[0];
}

TEST(Races, AFlagOrdersOnlyWhatWasReleasedFarEnough) {
  EXPECT_EQ(hand_over("st.release.gpu.u32 [%out], 1", "ld.acquire.gpu.u32"), "");
  EXPECT_EQ(
      hand_over("red.release.sys.add.u32 [%out], 1", "ld.relaxed.gpu.u32", "fence.acq_rel.gpu;"),
      "");
  EXPECT_EQ(hand_over("membar.gl; st.volatile.u32 [%out], 1", "ld.volatile.u32", "membar.gl;"), "");
  EXPECT_EQ(hand_over("membar.gl; st.volatile.u32 [%out], 1", "ld.volatile.u32"), "warning");
  EXPECT_EQ(hand_over("st.relaxed.gpu.u32 [%out], 1", "ld.acquire.gpu.u32"), "error");
  EXPECT_EQ(hand_over("st.relaxed.gpu.u32 [%out], 1; membar.gl", "ld.acquire.gpu.u32"), "error");
  EXPECT_EQ(hand_over("membar.cta; st.relaxed.gpu.u32 [%out], 1", "ld.acquire.gpu.u32"), "error");
  EXPECT_EQ(hand_over("st.release.cta.u32 [%out], 1", "ld.acquire.gpu.u32"), "error");
  EXPECT_EQ(hand_over("st.release.gpu.u32 [%out], 1", "ld.acquire.cta.u32"), "error");
  EXPECT_EQ(hand_over("membar.gl; st.u32 [%out+4], 8; red.add.u32 [%out], 1", "ld.acquire.gpu.u32"),
            "error");
}

TEST(Races, ABarrierWithACountOrdersOnlyItsOwnWarps) {
  for (const unsigned reader : {32, 64}) {
    PtxMachine machine;
    machine.has_all_checks = true;
    machine.shape.block = {96, 1, 1};
    machine.run(fmt::format(R"(
        setp.eq.u32 %p0, %id, 0; @%p0 st.u32 [%out], 1;
        setp.lt.u32 %p0, %id, 64; @%p0 bar.sync 1, 64;
        setp.eq.u32 %p0, %id, {}; @%p0 ld.u32 %r0, [%out];)",
                            reader));
    EXPECT_EQ(machine.faults.size(), reader == 64 ? 1U : 0U);
  }
}

}  // namespace
