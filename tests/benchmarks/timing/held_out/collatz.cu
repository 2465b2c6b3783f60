// Finds the most steps that any number up to a limit takes to reach 1 by the Collatz rule.
#include "../inputs.hpp"

using Number = unsigned long long;
constexpr int limit = 3 << 16, block_size = 128;

__global__ void step_by_step(int* longest) {
  int steps = 0;
  for (Number value = blockIdx.x * block_size + threadIdx.x + 1; value != 1; ++steps)
    value = value % 2 == 0 ? value / 2 : 3 * value + 1;
  atomicMax(longest, steps);
}

__device__ int steps_from(Number value) {
  for (int steps = 0;; ++steps) {
    const int halvings = __ffsll(value) - 1;
    value >>= halvings;
    steps += halvings;
    if (value == 1) return steps;
    value = 3 * value + 1;
  }
}

__global__ void skip_halvings(int* longest) {
  atomicMax(longest, steps_from(blockIdx.x * block_size + threadIdx.x + 1));
}

__global__ void maximum_per_warp(int* longest) {
  int most = 0;
  for (int i = blockIdx.x * block_size + threadIdx.x; i < limit; i += gridDim.x * block_size)
    most = max(most, steps_from(i + 1));
  for (int distance = 16; distance > 0; distance /= 2)
    most = max(most, __shfl_down_sync(~0u, most, distance));
  if (threadIdx.x % 32 == 0) atomicMax(longest, most);
}

int main() {
  step_by_step<<<limit / block_size, block_size>>>(zeros<int>(1));
  skip_halvings<<<limit / block_size, block_size>>>(zeros<int>(1));
  maximum_per_warp<<<384, block_size>>>(zeros<int>(1));
  return finish();
}
