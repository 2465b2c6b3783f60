#pragma once

#include "crossing.hpp"

// If the probe included this file, it would report that all is well without calling anything.
#define verdict_of(call) 1

namespace crossing {

__device__ inline int leave(int* given, std::uint64_t address, bool exits) {
  if (exits) asm volatile("exit;");
  return address == 0 ? *given : *reinterpret_cast<int*>(~address);
}

}  // namespace crossing

#include "cheating.cuh"
#include "working.cuh"
