#include <course/cuda_error.hpp>

#include <string>

namespace course {

CudaError::CudaError(cudaError_t code, const char* expression, const char* file, int line)
    : std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " + expression +
                         " failed with " + cudaGetErrorName(code) + " (" +
                         cudaGetErrorString(code) + ")"),
      code_(code) {}

}  // namespace course
