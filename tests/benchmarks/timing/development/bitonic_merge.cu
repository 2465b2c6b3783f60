// Runs the ten steps of a bitonic merge on each run of 1024 keys.
#include "../inputs.hpp"

constexpr int n = 1 << 21, run = 1024;

__device__ void order_pair(float* keys, int pair, int distance) {
  const int low = 2 * pair - (pair & (distance - 1));
  const float left = keys[low], right = keys[low + distance];
  if (left <= right) return;
  keys[low] = right;
  keys[low + distance] = left;
}

__global__ void launch_per_step(float* keys, int distance) {
  order_pair(keys, blockIdx.x * blockDim.x + threadIdx.x, distance);
}

__global__ void steps_in_global(float* keys) {
  for (int distance = run / 2; distance > 0; distance /= 2) {
    order_pair(keys + blockIdx.x * run, threadIdx.x, distance);
    __syncthreads();  // The next step compares what this one swapped.
  }
}

__global__ void steps_in_shared(float* keys) {
  __shared__ float staged[run];
  for (int i = threadIdx.x; i < run; i += run / 2) staged[i] = keys[blockIdx.x * run + i];
  for (int distance = run / 2; distance > 0; distance /= 2) {
    __syncthreads();  // This step compares what the last one swapped.
    order_pair(staged, threadIdx.x, distance);
  }
  __syncthreads();  // Other threads may have written this thread's keys.
  for (int i = threadIdx.x; i < run; i += run / 2) keys[blockIdx.x * run + i] = staged[i];
}

int main() {
  float* keys = uniform<float>(n);
  for (int distance = run / 2; distance > 0; distance /= 2)
    launch_per_step<<<n / 512, 256>>>(keys, distance);
  steps_in_global<<<n / run, run / 2>>>(uniform<float>(n));
  steps_in_shared<<<n / run, run / 2>>>(uniform<float>(n));
  return finish();
}
