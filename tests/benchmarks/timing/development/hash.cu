// Hashes keys by repeated multiplication modulo a number.
#include "../inputs.hpp"

constexpr int n = 1 << 19, rounds = 96;

template <class Integer>
__device__ void hash(unsigned* keys, Integer multiplier, Integer modulus) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  Integer key = keys[i];
  for (int round = 0; round < rounds; ++round) key = (key * multiplier + round) % modulus;
  keys[i] = static_cast<unsigned>(key);
}

__global__ void wide_modulus(unsigned* keys, std::uint64_t modulus) {
  hash<std::uint64_t>(keys, 48271, modulus);
}

__global__ void variable_modulus(unsigned* keys, unsigned modulus) { hash(keys, 48271u, modulus); }

__global__ void constant_modulus(unsigned* keys) { hash(keys, 48271u, 65521u); }

int main() {
  unsigned* keys = uniform<unsigned>(n, 1 << 24);
  wide_modulus<<<n / 256, 256>>>(keys, 2147483647);
  variable_modulus<<<n / 256, 256>>>(keys, 65521);
  constant_modulus<<<n / 256, 256>>>(keys);
  return finish();
}
