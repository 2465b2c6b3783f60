// Computes the fast Fourier transform of many signals, in bit-reversed order.
#include "../inputs.hpp"

constexpr int length = 512, signals = 2048, n = length * signals, pairs = length / 2;

__device__ float2 twiddle(int pair, int distance) {
  float2 factor;
  sincospif(-static_cast<float>(pair & (distance - 1)) / distance, &factor.y, &factor.x);
  return factor;
}

__device__ void butterfly(float2* points, int pair, int distance, float2 factor) {
  const int low = 2 * pair - (pair & (distance - 1));
  const float2 a = points[low], b = points[low + distance];
  const float real = a.x - b.x, imaginary = a.y - b.y;
  points[low] = {a.x + b.x, a.y + b.y};
  points[low + distance] = {real * factor.x - imaginary * factor.y,
                            real * factor.y + imaginary * factor.x};
}

__global__ void signal_per_thread(float2* points, const float2* factors) {
  float2* signal = points + (blockIdx.x * blockDim.x + threadIdx.x) * length;
  for (int distance = pairs, step = 1; distance > 0; distance /= 2, step *= 2)
    for (int pair = 0; pair < pairs; ++pair)
      butterfly(signal, pair, distance, factors[pair * step % pairs]);
}

__global__ void launch_per_stage(float2* points, int distance) {
  butterfly(points + blockIdx.x * length, threadIdx.x, distance, twiddle(threadIdx.x, distance));
}

__global__ void stages_in_shared(float2* points) {
  __shared__ float2 staged[length];
  float2* signal = points + blockIdx.x * length;
  for (int i = threadIdx.x; i < length; i += pairs) staged[i] = signal[i];
  for (int distance = pairs; distance > 0; distance /= 2) {
    __syncthreads();  // This stage combines points that other threads wrote.
    butterfly(staged, threadIdx.x, distance, twiddle(threadIdx.x, distance));
  }
  __syncthreads();  // Other threads finished the points that this one stores.
  for (int i = threadIdx.x; i < length; i += pairs) signal[i] = staged[i];
}

__global__ void table_of_factors(float2* points, const float2* __restrict__ factors) {
  __shared__ float2 staged[length];
  float2* signal = points + blockIdx.x * length;
  for (int i = threadIdx.x; i < length; i += pairs) staged[i] = signal[i];
#pragma unroll
  for (int step = 1; step < length; step *= 2) {
    __syncthreads();  // This stage combines points that other threads wrote.
    butterfly(staged, threadIdx.x, pairs / step, factors[threadIdx.x * step % pairs]);
  }
  __syncthreads();  // Other threads finished the points that this one stores.
  for (int i = threadIdx.x; i < length; i += pairs) signal[i] = staged[i];
}

float2* random_signals() { return reinterpret_cast<float2*>(uniform<float>(2 * n)); }

int main() {
  const float2* factors = generated<float2>(pairs, [](std::size_t i) {
    const double angle = -M_PI * i / pairs;
    return make_float2(cos(angle), sin(angle));
  });
  signal_per_thread<<<signals / 32, 32>>>(random_signals(), factors);
  float2* points = random_signals();
  for (int distance = pairs; distance > 0; distance /= 2)
    launch_per_stage<<<signals, pairs>>>(points, distance);
  stages_in_shared<<<signals, pairs>>>(random_signals());
  table_of_factors<<<signals, pairs>>>(random_signals(), factors);
  return finish();
}
