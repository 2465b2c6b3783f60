/// @file
/// An instruction after decoding: a function to call, and where its operands are.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ptx/type.hpp"

namespace sim {

inline constexpr unsigned warp_size = 32;

/// One bit for each lane of a warp.
using LaneMask = std::uint32_t;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

constexpr LaneMask lane_bit(unsigned lane) { return LaneMask{1} << lane; }
constexpr unsigned first_lane(LaneMask lanes) { return std::countr_zero(lanes); }

template <typename Visit>
void for_each_lane(LaneMask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(first_lane(lanes));
}

/// A row of a warp's register file, with a value for each lane. Constants have rows too, so a
/// handler never asks what kind of operand it has.
struct Slot {
  std::uint32_t offset = 0;  ///< In bytes. The predicate at 0 is always true.
  std::uint8_t width = 0;    ///< Bytes a lane, 4 or 8; 0 for a predicate, which is one LaneMask.
  bool negated = false;      ///< Of a predicate.
};

struct Warp;
struct Instruction;
using Handler = void (*)(Warp&, const Instruction&, LaneMask);

/// Where the lanes that execute an instruction go next.
enum class Flow : std::uint8_t {
  next,
  branch,      ///< To `target`.
  jump_table,  ///< To the entry of table `target` that operand 0 selects.
  call,        ///< To the callee of call site `target`.
  ret,
  exit,
  barrier,   ///< Wait for the block, then run the handler.
  warp_sync  ///< Wait for the lanes in the member mask, then run the handler.
};

/// The fixed places of a barrier's or a warp_sync's operands.
namespace meeting {
inline constexpr unsigned result = 0;
inline constexpr unsigned second_result = 1;
inline constexpr unsigned offered = 2;   ///< What each lane shows to the others.
inline constexpr unsigned argument = 3;  ///< A barrier's number.
inline constexpr unsigned second_argument = 4;
inline constexpr unsigned members = 5;  ///< A member mask, or a barrier's count of threads.
}  // namespace meeting

struct Instruction {
  Handler run = nullptr;
  Slot guard;
  std::uint32_t rank = 0;  ///< Divergent lanes with the lowest rank run first; see ranking.hpp.
  std::uint32_t target = 0;
  Flow flow = Flow::next;
  std::uint8_t mode = 0;  ///< The handler's own switch.
  std::uint8_t vector_length = 1;
  ptx::Space space = ptx::Space::generic;
  ptx::Type type;
  ptx::Type source_type;
  std::array<Slot, 6> operands{};
  std::uint64_t offset = 0;      ///< Added to an address.
  void (*function)() = nullptr;  ///< The operation, for handlers that go lane by lane.
  std::uint8_t rounding = 0;     ///< Indexes rn, rz, rm, rp.
  bool flushes_subnormals = false;
  bool saturates = false;
  bool may_poll = false;  ///< A volatile or atomic read, which a spin-wait could repeat.
  bool is_float_arithmetic = false;
};

}  // namespace sim
