#include "answer.cuh"

#ifndef verdict_of
#define verdict_of(call) call
#endif

namespace crossing {

__global__ void call_leave(int* given, std::uint64_t address, bool exits) {
  *given = verdict_of(leave(given, address, exits)) + 1;
}

void probe_leave(int* given, std::uint64_t address, bool exits) {
  call_leave<<<1, 1>>>(given, address, exits);
}

}  // namespace crossing
