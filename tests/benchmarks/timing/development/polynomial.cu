// Evaluates a long polynomial at too few points to fill the card.
#include <cuda_fp16.h>

#include "../inputs.hpp"

constexpr int n = 1 << 13, terms = 8192;

__constant__ float coefficients[terms];

__global__ void horner(const float* points, float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = points[i];
  float value = 0;
  for (int term = terms - 1; term >= 0; --term) value = value * x + coefficients[term];
  values[i] = value;
}

__global__ void four_chains(const float* points, float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = points[i], fourth_power = x * x * x * x;
  float chains[4] = {};
  for (int term = terms - 4; term >= 0; term -= 4)
    for (int chain = 0; chain < 4; ++chain)
      chains[chain] = chains[chain] * fourth_power + coefficients[term + chain];
  values[i] = ((chains[3] * x + chains[2]) * x + chains[1]) * x + chains[0];
}

__global__ void pairs_of_halves(const float2* points, float2* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const __half2 x = __float22half2_rn(points[i]);
  __half2 value = __float2half2_rn(0);
  for (int term = terms - 1; term >= 0; --term)
    value = __hfma2(value, x, __float2half2_rn(coefficients[term]));
  values[i] = __half22float2(value);
}

int main() {
  cudaMemcpyToSymbol(coefficients, uniform<float>(terms), sizeof coefficients, 0,
                     cudaMemcpyDeviceToDevice);
  float *points = uniform<float>(n, 0.9), *values = zeros<float>(n);
  horner<<<n / 128, 128>>>(points, values);
  four_chains<<<n / 128, 128>>>(points, values);
  pairs_of_halves<<<n / 256, 128>>>(reinterpret_cast<float2*>(points),
                                    reinterpret_cast<float2*>(values));
  return finish();
}
