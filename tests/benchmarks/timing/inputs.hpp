// Seeded device inputs for the timing programs, so that a GPU and the simulator see the same data.
#pragma once
#include <cstdint>
#include <cstdio>
#include <vector>

inline std::vector<void*> allocations;

/// Returns `count` zeros on the device.
template <class T>
T* zeros(std::size_t count) {
  T* device;
  cudaMalloc(&device, count * sizeof(T));
  cudaMemset(device, 0, count * sizeof(T));
  allocations.push_back(device);
  return device;
}

/// Returns the next number of one fixed sequence, uniform in [0, limit).
inline double random_below(double limit) {
  static std::uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 40) * (limit / (1 << 24));
}

/// Returns `count` values on the device, of which the one at `i` is `value_at(i)`.
template <class T, class Function>
T* generated(std::size_t count, Function value_at) {
  std::vector<T> host(count);
  T* values = host.data();  // Host code is not optimised, so each use of [] would be a call.
  for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<T>(value_at(i));
  T* device = zeros<T>(count);
  cudaMemcpy(device, values, count * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

/// Returns `count` values on the device, uniform in [0, limit).
template <class T>
T* uniform(std::size_t count, double limit = 1) {
  return generated<T>(count, [limit](std::size_t) { return random_below(limit); });
}

/// Waits for the kernels, frees the inputs, and returns the program's exit code.
inline int finish() {
  const cudaError_t launch = cudaGetLastError(), run = cudaDeviceSynchronize();
  for (void* allocation : allocations) cudaFree(allocation);
  if (launch || run) std::puts(cudaGetErrorString(launch ? launch : run));
  return launch || run;
}
