// Fetching errors.
#include "runtime/runtime.hpp"

cudaError_t cudaPeekAtLastError() {
  return sim::api_call([](sim::Runtime& state) {
    if (sim::last_error() != cudaSuccess) state.unnoticed_launch.reset();
    return sim::last_error();
  });
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  sim::last_error() = cudaSuccess;
  return error;
}
