// Adds each point to the sum of its nearest centre: one round of k-means.
#include "../inputs.hpp"

constexpr int n = 1 << 18, dimensions = 8, clusters = 16, block_size = 256;

__device__ void assign(const float* point, int stride, const float* centres, float* sums) {
  int nearest = 0;
  float least = INFINITY;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    float distance = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
      const float gap = point[axis * stride] - centres[cluster * dimensions + axis];
      distance += gap * gap;
    }
    if (distance < least) {
      least = distance;
      nearest = cluster;
    }
  }
  for (int axis = 0; axis < dimensions; ++axis)
    atomicAdd(&sums[nearest * dimensions + axis], point[axis * stride]);
}

__global__ void one_set_of_sums(const float* points, const float* centres, float* sums) {
  assign(points + (blockIdx.x * block_size + threadIdx.x) * dimensions, 1, centres, sums);
}

__global__ void sums_for_each_block(const float* points, const float* centres, float* sums) {
  assign(points + blockIdx.x * block_size + threadIdx.x, n, centres,
         sums + blockIdx.x * clusters * dimensions);
}

__global__ void sums_in_shared(const float* points, const float* centres, float* sums) {
  __shared__ float own_centres[clusters * dimensions], own_sums[clusters * dimensions];
  const bool has_word = threadIdx.x < clusters * dimensions;
  if (has_word) {
    own_centres[threadIdx.x] = centres[threadIdx.x];
    own_sums[threadIdx.x] = 0;
  }
  __syncthreads();  // Every thread uses every centre.
  assign(points + blockIdx.x * block_size + threadIdx.x, n, own_centres, own_sums);
  __syncthreads();  // Every point is in before the sums are read.
  if (has_word) atomicAdd(&sums[threadIdx.x], own_sums[threadIdx.x]);
}

int main() {
  constexpr int blocks = n / block_size;
  float *points = uniform<float>(n * dimensions), *centres = uniform<float>(clusters * dimensions);
  float* sums = zeros<float>(blocks * clusters * dimensions);
  one_set_of_sums<<<blocks, block_size>>>(points, centres, sums);
  sums_for_each_block<<<blocks, block_size>>>(points, centres, sums);
  sums_in_shared<<<blocks, block_size>>>(points, centres, sums);
  return finish();
}
