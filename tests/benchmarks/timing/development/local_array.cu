// Finds how often the commonest of 16 labels occurs in each column of a table.
#include "../inputs.hpp"

constexpr int columns = 1 << 17, rows = 48, label_count = 16, block_size = 128;

// An index that is known only at run time puts the array in local memory.
__global__ void dynamic_index(const unsigned char* labels, int* most) {
  const int column = blockIdx.x * block_size + threadIdx.x;
  int counts[label_count] = {}, best = 0;
  for (int row = 0; row < rows; ++row) ++counts[labels[row * columns + column]];
  for (int count : counts) best = max(best, count);
  most[column] = best;
}

__global__ void static_index(const unsigned char* labels, int* most) {
  const int column = blockIdx.x * block_size + threadIdx.x;
  int counts[label_count] = {}, best = 0;
  for (int row = 0; row < rows; ++row) {
    const int found = labels[row * columns + column];
#pragma unroll
    for (int label = 0; label < label_count; ++label) counts[label] += found == label;
  }
  for (int count : counts) best = max(best, count);
  most[column] = best;
}

__global__ void shared_columns(const unsigned char* labels, int* most) {
  __shared__ int counts[label_count][block_size];
  const int column = blockIdx.x * block_size + threadIdx.x;
  for (auto& count : counts) count[threadIdx.x] = 0;
  for (int row = 0; row < rows; ++row) ++counts[labels[row * columns + column]][threadIdx.x];
  int best = 0;
  for (auto& count : counts) best = max(best, count[threadIdx.x]);
  most[column] = best;
}

int main() {
  unsigned char* labels = uniform<unsigned char>(rows * columns, label_count);
  int* most = zeros<int>(columns);
  dynamic_index<<<columns / block_size, block_size>>>(labels, most);
  static_index<<<columns / block_size, block_size>>>(labels, most);
  shared_columns<<<columns / block_size, block_size>>>(labels, most);
  return finish();
}
