#include "device_variables.hpp"

#include <course/cuda_check.hpp>

namespace device_variables {

static __device__ int numbers[table_size];
static __constant__ Line rule;

static __global__ void transform(int* values) {
  const int i = blockIdx.x * 32 + threadIdx.x;
  if (i >= table_size) return;
  values[i] *= rule.slope;
  values[i] += rule.intercept;
}

int* table_address() {
  int* where;
  CUDA_CHECK(cudaGetSymbolAddress((void**)&where, numbers));
  return where;
}

void set_table(const int* from) {
  CUDA_CHECK(cudaMemcpy(table_address(), from, 4 * table_size, cudaMemcpyHostToDevice));
}

void get_table(int* to) {
  for (int i = 0; i < table_size; ++i) CUDA_CHECK(cudaMemcpyFromSymbol(to + i, numbers, 4, 4 * i));
}

void apply_line(Line line) {
  CUDA_CHECK(cudaMemcpyToSymbolAsync(rule, &line, sizeof(Line)));
  transform<<<2, 32>>>(table_address());
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace device_variables
