// Moves particles by one step, with their fields laid out in three ways.
#include "../inputs.hpp"

constexpr int n = 1 << 20, fields = 16;
constexpr float step = 0.01f;

struct Particle {
  float position[3], velocity[3], others[fields - 6];
};

__global__ void array_of_structs(Particle* particles) {
  Particle& particle = particles[blockIdx.x * blockDim.x + threadIdx.x];
  for (int axis = 0; axis < 3; ++axis) particle.position[axis] += step * particle.velocity[axis];
}

__global__ void struct_of_arrays(float* positions, const float* velocities) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int axis = 0; axis < 3; ++axis) positions[axis * n + i] += step * velocities[axis * n + i];
}

__global__ void arrays_of_float4(float4* positions, const float4* velocities) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 position = positions[i], velocity = velocities[i];
  positions[i] = {position.x + step * velocity.x, position.y + step * velocity.y,
                  position.z + step * velocity.z, position.w};
}

int main() {
  float* data = uniform<float>(n * fields);
  array_of_structs<<<n / 256, 256>>>(reinterpret_cast<Particle*>(data));
  struct_of_arrays<<<n / 256, 256>>>(data, data + 3 * n);
  arrays_of_float4<<<n / 256, 256>>>(reinterpret_cast<float4*>(data),
                                     reinterpret_cast<float4*>(data) + n);
  return finish();
}
