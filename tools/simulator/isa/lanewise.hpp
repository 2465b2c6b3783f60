/// @file
/// Makes an instruction out of a lambda that computes one lane. The lambda's signature gives the
/// operands' types, with `bool` for a predicate.
#pragma once

#include <limits>
#include <utility>

#include "execution/state.hpp"
#include "isa/isa.hpp"
#include "isa/values.hpp"

namespace sim::isa {

/// A source operand, for all lanes.
template <typename T>
class Source {
 public:
  Source(Warp& warp, Slot slot) : row_(warp.registers.row<T>(slot)) {}
  T operator[](unsigned lane) const { return static_cast<T>(row_[lane]); }

 private:
  const Stored<T>* row_;
};

template <>
class Source<bool> {
 public:
  Source(Warp& warp, Slot slot) : mask_(warp.registers.predicate(slot)) {}
  bool operator[](unsigned lane) const { return (mask_ & lane_bits[lane]) != 0; }

 private:
  LaneMask mask_;
};

/// Sets `lanes` of `slot` to `compute(lane)`, which is called for every lane and has no branch.
template <typename T, typename Compute>
void fill_row(Warp& warp, Slot slot, LaneMask lanes, Compute compute) {
  using Bits = Word<T>;
  Bits* const row = warp.registers.row<Bits>(slot);
  // Rows never overlap in part, so a lane's result depends on that lane alone.
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const auto result = static_cast<Bits>(to_bits<T>(compute(lane)));
    const Bits kept = (lanes & lane_bits[lane]) == 0 ? ~Bits{0} : 0;
    row[lane] = (row[lane] & kept) | (result & ~kept);
  }
}

/// The slow way to a result: in each of `lanes`, `compute(operand)`, where `operand(i)` gives that
/// lane's bits of operand `i`.
template <typename Compute>
void set_each_lane(Warp& warp, const Instruction& instruction, LaneMask lanes, Compute compute) {
  for_each_lane(lanes, [&](unsigned lane) {
    const auto operand = [&](auto i) { return warp.registers.get(instruction.operands[i], lane); };
    warp.registers.set(instruction.operands[0], lane, compute(operand));
  });
}

template <typename Signature>
struct Handlers;

template <typename Lambda, typename Result, typename... Arguments>
struct Handlers<Result (Lambda::*)(Arguments...) const> {
  static void bind(Decoder& decoder) { decoder.bind(type_of<Result>(), {type_of<Arguments>()...}); }

  template <std::size_t... index>
  static void all_at_once(Warp& warp, const Instruction& instruction, LaneMask lanes) {
    [&](const Source<Arguments>... sources) {
      fill_row<Result>(warp, instruction.operands[0], lanes,
                       [&](unsigned lane) { return with_gpu_nan(Lambda{}(sources[lane]...)); });
    }(Source<Arguments>(warp, instruction.operands[index + 1])...);
  }

  template <std::size_t... index>
  static Handler vector_handler(std::index_sequence<index...> /*operands*/) {
    return all_at_once<index...>;
  }

  using Operands = std::index_sequence_for<Arguments...>;
  using Function = Result (*)(Arguments...);
};

/// The value after `.ftz`, which only floats have.
template <typename T>
T flushed(const Instruction& instruction, T value) {
  if constexpr (std::is_floating_point_v<T>) {
    if (instruction.flushes_subnormals) return flush_subnormal(value);
  }
  return value;
}

/// The result of `compute()` after `.ftz`. A GPU also flushes one that reached the smallest normal
/// number only by being rounded as a subnormal, which the host tells by its underflow flag.
template <typename Compute>
auto flushed_result(const Instruction& instruction, Compute compute) {
  using Result = decltype(compute());
  const Result result = compute();
  if constexpr (std::is_floating_point_v<Result>) {
    if (instruction.flushes_subnormals && std::abs(result) == std::numeric_limits<Result>::min()) {
      std::feclearexcept(FE_UNDERFLOW);  // Too slow to do every time.
      compute();
      if (std::fetestexcept(FE_UNDERFLOW) != 0) return std::copysign(Result{0}, result);
    }
  }
  return flushed(instruction, result);
}

/// The handler of every `scalar` instruction with one signature.
template <typename Result, typename... Arguments, std::size_t... index>
Handler scalar_handler(Result (* /*signature*/)(Arguments...),
                       std::index_sequence<index...> /*operands*/) {
  return [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const auto function = reinterpret_cast<Result (*)(Arguments...)>(instruction.function);
    const RoundingScope rounding(instruction);
    for_each_lane(lanes, [&](unsigned lane) {
      Result result = flushed_result(instruction, [&] {
        return function(flushed(instruction, from_bits<Arguments>(warp.registers.get(
                                                 instruction.operands[index + 1], lane)))...);
      });
      if constexpr (std::is_floating_point_v<Result>) {
        if (instruction.saturates) result = saturate(result);
      }
      warp.registers.set(instruction.operands[0], lane, to_bits(with_gpu_nan(result)));
    });
  };
}

/// For a common, cheap operation: computes all 32 lanes in vector code, and keeps the active ones.
/// The operation must be safe for any bits. Returns true, for the family to pass on.
template <typename Lambda>
bool vectorised(Decoder& decoder, Lambda /*operation*/) {
  using Made = Handlers<decltype(&Lambda::operator())>;
  Made::bind(decoder);
  decoder.out.run = Made::vector_handler(typename Made::Operands{});
  return true;
}

/// For the rest: goes through the active lanes, with the instruction's rounding, `.ftz` and `.sat`.
template <typename Lambda>
bool scalar(Decoder& decoder, Lambda operation) {
  using Made = Handlers<decltype(&Lambda::operator())>;
  Made::bind(decoder);
  const typename Made::Function function = operation;
  decoder.out.function = reinterpret_cast<void (*)()>(function);
  decoder.out.run = scalar_handler(function, typename Made::Operands{});
  return true;
}

/// For an operation that is common, or that the host has vector instructions for, only at 32 bits.
template <typename T, typename Lambda>
bool word_vectorised(Decoder& decoder, Lambda operation) {
  if constexpr (sizeof(T) == 4) {
    return vectorised(decoder, operation);
  } else {
    return scalar(decoder, operation);
  }
}

}  // namespace sim::isa
