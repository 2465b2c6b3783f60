// Counts the rounds that each point of the Mandelbrot set's picture takes to escape.
#include "../inputs.hpp"

constexpr int side = 768, most_rounds = 256;

template <class Real>
__device__ void escape(int* picture, int x, int y) {
  const Real start_real = x * Real(3.0 / side) - 2,
             start_imaginary = y * Real(3.0 / side) - Real(1.5);
  Real real = 0, imaginary = 0;
  int rounds = 0;
  for (; rounds < most_rounds && real * real + imaginary * imaginary < 4; ++rounds) {
    const Real next = real * real - imaginary * imaginary + start_real;
    imaginary = 2 * real * imaginary + start_imaginary;
    real = next;
  }
  picture[y * side + x] = rounds;
}

__global__ void in_float(int* picture) {
  escape<float>(picture, blockIdx.x * 16 + threadIdx.x, blockIdx.y * 16 + threadIdx.y);
}

__global__ void in_double(int* picture) {
  escape<double>(picture, blockIdx.x * 16 + threadIdx.x, blockIdx.y * 16 + threadIdx.y);
}

__global__ void warp_per_row(int* picture) {
  for (int x = threadIdx.x; x < side; x += 32) escape<float>(picture, x, blockIdx.x);
}

int main() {
  int* picture = zeros<int>(side * side);
  const dim3 grid(side / 16, side / 16), block(16, 16);
  in_float<<<grid, block>>>(picture);
  in_double<<<grid, block>>>(picture);
  warp_per_row<<<side, 32>>>(picture);
  return finish();
}
