// Steps rings of 48 coupled cells, with and without enough registers to hold a ring.
#include "../inputs.hpp"

constexpr int rings = 1 << 16, cells = 48;

__device__ __forceinline__ void step_ring(float* values, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float ring[cells];
#pragma unroll
  for (int cell = 0; cell < cells; ++cell) ring[cell] = values[cell * rings + i];
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (int cell = 0; cell < cells; ++cell)
      ring[cell] = 0.5f * ring[cell] * ring[(cell + 7) % cells] + 0.25f;
  }
#pragma unroll
  for (int cell = 0; cell < cells; ++cell) values[cell * rings + i] = ring[cell];
}

__global__ void enough_registers(float* values, int steps) { step_ring(values, steps); }

__global__ void __maxnreg__(32) too_few_registers(float* values, int steps) {
  step_ring(values, steps);
}

int main() {
  float* values = uniform<float>(rings * cells);
  enough_registers<<<rings / 128, 128>>>(values, 48);
  too_few_registers<<<rings / 128, 128>>>(values, 48);
  return finish();
}
