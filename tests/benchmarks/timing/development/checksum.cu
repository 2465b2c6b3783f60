// Takes the CRC-32 of each of many short messages.
#include "../inputs.hpp"

constexpr int messages = 1 << 17, words = 16, block_size = 256;

__constant__ unsigned constant_table[256];

__host__ __device__ unsigned divide_byte(unsigned remainder) {
  for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
}

template <class Step>
__device__ void checksum(const unsigned* text, unsigned* sums, Step step) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  unsigned remainder = ~0u;
  for (int word = 0; word < words; ++word) {
    remainder ^= text[word * messages + i];
    for (int byte = 0; byte < 4; ++byte) remainder = step(remainder);
  }
  sums[i] = ~remainder;
}

__global__ void bit_by_bit(const unsigned* text, unsigned* sums) {
  checksum(text, sums, [](unsigned remainder) { return divide_byte(remainder); });
}

__global__ void table_in_constant(const unsigned* text, unsigned* sums) {
  checksum(text, sums,
           [](unsigned remainder) { return (remainder >> 8) ^ constant_table[remainder & 255]; });
}

__global__ void table_in_global(const unsigned* text, const unsigned* table, unsigned* sums) {
  checksum(text, sums,
           [table](unsigned remainder) { return (remainder >> 8) ^ table[remainder & 255]; });
}

__global__ void table_in_shared(const unsigned* text, unsigned* sums) {
  __shared__ unsigned table[256];
  table[threadIdx.x] = divide_byte(threadIdx.x);
  __syncthreads();  // Every thread may read any entry.
  checksum(text, sums,
           [](unsigned remainder) { return (remainder >> 8) ^ table[remainder & 255]; });
}

int main() {
  unsigned *text = uniform<unsigned>(messages * words, 4e9), *sums = zeros<unsigned>(messages);
  unsigned* table = generated<unsigned>(256, divide_byte);
  cudaMemcpyToSymbol(constant_table, table, sizeof constant_table, 0, cudaMemcpyDeviceToDevice);
  bit_by_bit<<<messages / block_size, block_size>>>(text, sums);
  table_in_constant<<<messages / block_size, block_size>>>(text, sums);
  table_in_global<<<messages / block_size, block_size>>>(text, table, sums);
  table_in_shared<<<messages / block_size, block_size>>>(text, sums);
  return finish();
}
