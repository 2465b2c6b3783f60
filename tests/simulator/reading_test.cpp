// Fat binaries and PTX text, whole and broken.
#include <gmock/gmock.h>

#include <cstring>

#include "program/module.hpp"
#include "ptx/fat_binary.hpp"
#include "ptx/parser.hpp"
#include "report/demangle.hpp"
#include "report/unsupported.hpp"

namespace {

using testing::ElementsAre, testing::HasSubstr, testing::ThrowsMessage;

/// A container with one entry of PTX, which says "text".
std::vector<std::byte> container(std::uint32_t architecture, std::uint32_t compressed_size) {
  const std::uint32_t words[] = {
      0xba55ed50, 0x00100001, 40, 0,  // The container's header.
      1,          32,         8,  0, compressed_size, 0, 0, architecture,  // The entry's.
      0x74786574, 0};
  std::vector<std::byte> bytes(sizeof words);
  std::memcpy(bytes.data(), words, sizeof words);
  return bytes;
}

TEST(FatBinary, GivesThePtxOrTheFlagThatWouldAddIt) {
  const auto whole = container(75, 0);
  EXPECT_EQ(sim::ptx::find_ptx(whole), "text");
  EXPECT_THAT([] { sim::ptx::find_ptx(container(75, 4)); },
              ThrowsMessage<sim::Unsupported>(HasSubstr("-compress=false")));
  EXPECT_THAT([] { sim::ptx::find_ptx(container(90, 0)); },
              ThrowsMessage<sim::Unsupported>(HasSubstr("code=compute_75")));
}

TEST(FatBinary, RefusesEveryTruncation) {
  const auto whole = container(75, 0);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THROW(sim::ptx::find_ptx({whole.data(), size}), sim::Unsupported) << size;
  }
}

TEST(Parser, NamesTheLineItCannotRead) {
  EXPECT_THAT([] { sim::ptx::parse(".version 8.0\n\n.global .u32 x = 0xZZ;"); },
              ThrowsMessage<sim::Unsupported>(HasSubstr("line 3: '0xZZ' is not a number")));
}

TEST(Parser, RefusesEveryTruncationOfAKernel) {
  const std::string_view text =
      ".entry k(.param .u32 a) .maxntid 32, 1, 1 { .reg .b32 %r<2>; { x: @%p ld.u32 %r1, [a+4]; } "
      "}";
  EXPECT_EQ(sim::ptx::parse(text).functions.at("k").max_threads, 32U);
  for (std::size_t size = 1; size < text.size(); ++size) {
    EXPECT_THROW(sim::ptx::parse(text.substr(0, size)), sim::Unsupported) << size;
  }
}

TEST(Parser, ReadsAFileNameWithSpacesAndAccents) {
  EXPECT_EQ(sim::ptx::parse(R"(.file 1 "/my labs/\303\251.cu")").files.at(1), "/my labs/é.cu");
}

TEST(Module, GivesVariablesTheirFirstValuesAndPadsWithZeros) {
  sim::GlobalMemory memory(1024);
  const sim::Module module(
      ".global .u64 pointer = generic(table)+4; .const .s16 table[4] = {1, -2};", memory);
  const sim::Region& table = *module.variable("table");
  std::array<std::int16_t, 4> values{};
  std::memcpy(values.data(), table.data, sizeof values);
  EXPECT_THAT(values, ElementsAre(1, -2, 0, 0));
  sim::Address pointer = 0;
  std::memcpy(&pointer, module.variable("pointer")->data, sizeof pointer);
  EXPECT_EQ(pointer, table.address + 4);
}

TEST(Names, LoseTheirScopesAndArguments) {
  EXPECT_EQ(sim::plain_name("_ZN5julia12_GLOBAL__N_14drawILi8EEEvPf"), "draw");
  EXPECT_EQ(sim::plain_name("_ZZ3sumPiE7partial"), "partial");
  EXPECT_EQ(sim::plain_name("d"), "d");
}

}  // namespace
