// Gathers values through indices that are more and more scattered.
#include "../inputs.hpp"

constexpr int n = 1 << 22, table_size = 1 << 24;

__device__ void gather(const float* table, const int* indices, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = table[indices[i]];
}

__global__ void in_order(const float* table, const int* indices, float* out) {
  gather(table, indices, out);
}

__global__ void within_16_kilobytes(const float* table, const int* indices, float* out) {
  gather(table, indices, out);
}

__global__ void within_4_megabytes(const float* table, const int* indices, float* out) {
  gather(table, indices, out);
}

__global__ void within_64_megabytes(const float* table, const int* indices, float* out) {
  gather(table, indices, out);
}

int main() {
  float *table = uniform<float>(table_size), *out = zeros<float>(n);
  in_order<<<n / 256, 256>>>(table, generated<int>(n, [](std::size_t i) { return i; }), out);
  within_16_kilobytes<<<n / 256, 256>>>(table, uniform<int>(n, 1 << 12), out);
  within_4_megabytes<<<n / 256, 256>>>(table, uniform<int>(n, 1 << 20), out);
  within_64_megabytes<<<n / 256, 256>>>(table, uniform<int>(n, table_size), out);
  return finish();
}
