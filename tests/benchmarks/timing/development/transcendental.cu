// Sums a series of damped sine waves at many points.
#include "../inputs.hpp"

constexpr int n = 1 << 18, terms = 32;

template <class Wave>
__device__ void sum_series(const float* points, float* sums, Wave wave) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float point = points[i];
  float sum = 0;
  for (int term = 1; term <= terms; ++term) sum += wave(point * term);
  sums[i] = sum;
}

__global__ void double_functions(const float* points, float* sums) {
  sum_series(points, sums, [](double x) { return static_cast<float>(sin(x) * exp(-x)); });
}

__global__ void float_functions(const float* points, float* sums) {
  sum_series(points, sums, [](float x) { return sinf(x) * expf(-x); });
}

__global__ void intrinsics(const float* points, float* sums) {
  sum_series(points, sums, [](float x) { return __sinf(x) * __expf(-x); });
}

int main() {
  float *points = uniform<float>(n), *sums = zeros<float>(n);
  double_functions<<<n / 256, 256>>>(points, sums);
  float_functions<<<n / 256, 256>>>(points, sums);
  intrinsics<<<n / 256, 256>>>(points, sums);
  return finish();
}
