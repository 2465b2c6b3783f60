#include <course/cuda_check.hpp>

#include <cstdio>
#include <exception>

namespace course {

void check(cudaError_t status, const char* expression, const char* file, int line) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  throw CudaError(status, expression, file, line);
}

void check_quietly(cudaError_t status, const char* expression, const char* file,
                   int line) noexcept {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  // A static object may outlive the runtime, which has freed everything by then.
  if (status == cudaErrorCudartUnloading || std::uncaught_exceptions() > 0) return;
  std::fprintf(stderr, "%s:%d: warning: %s failed with %s\n", file, line, expression,
               cudaGetErrorName(status));
}

}  // namespace course
