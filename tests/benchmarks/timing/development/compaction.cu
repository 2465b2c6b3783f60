// Keeps the values that lie below a threshold, in any order.
#include "../inputs.hpp"

constexpr int n = 1 << 22, block_size = 256;
constexpr float threshold = 0.3f;

__global__ void ticket_per_value(const float* in, float* kept, int* count) {
  const float value = in[blockIdx.x * block_size + threadIdx.x];
  if (value < threshold) kept[atomicAdd(count, 1)] = value;
}

__global__ void ticket_per_block(const float* in, float* kept, int* count) {
  __shared__ int own_count, first;
  if (threadIdx.x == 0) own_count = 0;
  __syncthreads();  // The count is zero before any thread adds to it.
  const float value = in[blockIdx.x * block_size + threadIdx.x];
  const int place = value < threshold ? atomicAdd(&own_count, 1) : 0;
  __syncthreads();  // The count is complete before it is read.
  if (threadIdx.x == 0) first = atomicAdd(count, own_count);
  __syncthreads();  // The others wait for the block's first place.
  if (value < threshold) kept[first + place] = value;
}

__global__ void ticket_per_segment(const float* in, float* kept, int* count) {
  const float* segment = in + (blockIdx.x * block_size + threadIdx.x) / 32 * 1024;
  const unsigned lane = threadIdx.x % 32;
  int total = 0, first = 0;
  for (int i = lane; i < 1024; i += 32) total += __popc(__ballot_sync(~0u, segment[i] < threshold));
  if (lane == 0) first = atomicAdd(count, total);
  first = __shfl_sync(~0u, first, 0);
  for (int i = lane; i < 1024; i += 32) {
    const float value = segment[i];
    const unsigned keepers = __ballot_sync(~0u, value < threshold);
    if (value < threshold) kept[first + __popc(keepers & ((1u << lane) - 1))] = value;
    first += __popc(keepers);
  }
}

int main() {
  float *in = uniform<float>(n), *kept = zeros<float>(n);
  ticket_per_value<<<n / block_size, block_size>>>(in, kept, zeros<int>(1));
  ticket_per_block<<<n / block_size, block_size>>>(in, kept, zeros<int>(1));
  ticket_per_segment<<<n / 32 / block_size, block_size>>>(in, kept, zeros<int>(1));
  return finish();
}
