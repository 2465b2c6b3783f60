// Halves each plane of a tensor by keeping the largest of every 2 by 2 window.
#include "../inputs.hpp"

constexpr int planes = 1024, side = 112, half = side / 2, outputs = planes * half * half,
              block_size = 256;

__device__ float largest_in(const float* corner, int stride, int window) {
  float largest = -INFINITY;
  for (int y = 0; y < window; ++y)
    for (int x = 0; x < window; ++x) largest = fmaxf(largest, corner[y * stride + x]);
  return largest;
}

__global__ void row_per_thread(const float* input, float* output) {
  const int row = blockIdx.x * half + threadIdx.x;
  for (int x = 0; x < half; ++x)
    output[row * half + x] = largest_in(input + 2 * row * side + 2 * x, side, 2);
}

__global__ void output_per_thread(const float* input, float* output, int width, int window) {
  const int i = blockIdx.x * block_size + threadIdx.x, columns = width / window;
  output[i] = largest_in(input + (i / columns * width + i % columns) * window, width, window);
}

__global__ void vector_loads(const float4* input, float2* output) {
  constexpr int columns = side / 4;
  const int i = blockIdx.x * block_size + threadIdx.x,
            first = i / columns * 2 * columns + i % columns;
  const float4 top = input[first], bottom = input[first + columns];
  output[i] = {fmaxf(fmaxf(top.x, top.y), fmaxf(bottom.x, bottom.y)),
               fmaxf(fmaxf(top.z, top.w), fmaxf(bottom.z, bottom.w))};
}

int main() {
  float *input = uniform<float>(planes * side * side), *output = zeros<float>(outputs);
  row_per_thread<<<planes, half>>>(input, output);
  output_per_thread<<<outputs / block_size, block_size>>>(input, output, side, 2);
  vector_loads<<<outputs / 2 / block_size, block_size>>>(reinterpret_cast<float4*>(input),
                                                         reinterpret_cast<float2*>(output));
  return finish();
}
