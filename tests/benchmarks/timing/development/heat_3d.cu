// Takes one step of the heat equation in a cube, with a seven-point stencil.
#include "../inputs.hpp"

constexpr int side = 160, row = side + 2, plane = row * row;

__device__ int index_of(int x, int y, int z) { return (z + 1) * plane + (y + 1) * row + x + 1; }

__device__ void relax(const float* in, float* out, int i) {
  out[i] = 0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - row] + in[i + row] +
                                  in[i - plane] + in[i + plane]);
}

__global__ void lanes_along_x(const float* in, float* out) {
  relax(in, out, index_of(blockIdx.x * 32 + threadIdx.x, blockIdx.y * 8 + threadIdx.y, blockIdx.z));
}

__global__ void lanes_along_z(const float* in, float* out) {
  relax(in, out, index_of(blockIdx.z, blockIdx.y * 8 + threadIdx.y, blockIdx.x * 32 + threadIdx.x));
}

__global__ void small_cubes(const float* in, float* out) {
  relax(in, out,
        index_of(blockIdx.x * 4 + threadIdx.x, blockIdx.y * 4 + threadIdx.y,
                 blockIdx.z * 4 + threadIdx.z));
}

__global__ void marching_columns(const float* in, float* out) {
  int i = index_of(blockIdx.x * 32 + threadIdx.x, blockIdx.y * 8 + threadIdx.y, 0);
  float below = in[i - plane], here = in[i];
  for (int z = 0; z < side; ++z, i += plane) {
    const float above = in[i + plane];
    out[i] =
        0.4f * here + 0.1f * (in[i - 1] + in[i + 1] + in[i - row] + in[i + row] + below + above);
    below = here;
    here = above;
  }
}

int main() {
  float *in = uniform<float>(plane * row), *out = zeros<float>(plane * row);
  const dim3 grid(side / 32, side / 8, side), block(32, 8);
  lanes_along_x<<<grid, block>>>(in, out);
  lanes_along_z<<<grid, block>>>(in, out);
  small_cubes<<<dim3(side / 4, side / 4, side / 4), dim3(4, 4, 4)>>>(in, out);
  marching_columns<<<dim3(side / 32, side / 8), block>>>(in, out);
  return finish();
}
