// Estimates pi by counting the random points that fall inside a circle.
#include "../inputs.hpp"

constexpr int threads = 1 << 16, samples = 256;

__device__ float next_uniform(unsigned& state) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state * 0x1p-32f;
}

__device__ bool is_hit(unsigned& state) {
  const float x = next_uniform(state), y = next_uniform(state);
  return x * x + y * y < 1;
}

__global__ void atomic_per_hit(const unsigned* seeds, unsigned* total) {
  unsigned state = seeds[blockIdx.x * blockDim.x + threadIdx.x];
  for (int sample = 0; sample < samples; ++sample)
    if (is_hit(state)) atomicAdd(total, 1);
}

__global__ void state_in_global(unsigned* seeds, unsigned* hits) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int sample = 0; sample < samples; ++sample) hits[i] += is_hit(seeds[i]);
}

__global__ void state_in_registers(const unsigned* seeds, unsigned* total) {
  unsigned state = seeds[blockIdx.x * blockDim.x + threadIdx.x], hits = 0;
  for (int sample = 0; sample < samples; ++sample) hits += is_hit(state);
  atomicAdd(total, hits);
}

int main() {
  // A state of 0 would stay 0.
  unsigned* seeds = generated<unsigned>(threads, [](std::size_t) { return 1 + random_below(4e9); });
  atomic_per_hit<<<threads / 256, 256>>>(seeds, zeros<unsigned>(1));
  state_in_global<<<threads / 256, 256>>>(seeds, zeros<unsigned>(threads));
  state_in_registers<<<threads / 256, 256>>>(seeds, zeros<unsigned>(1));
  return finish();
}
