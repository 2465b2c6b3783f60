// Fetching the last error.
#include "runtime/runtime.hpp"

cudaError_t cudaPeekAtLastError() {
  return sim::exclusively([](sim::Runtime& state) {
    state.failed_calls.note_fetch();
    return sim::last_error();
  });
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  sim::last_error() = cudaSuccess;
  return error;
}
