/// @file
/// What the benchmark compares the tasks with: cuBLAS.
#pragma once

#include "app/versions.hpp"

#ifdef COURSE_HAS_CUBLAS
#include <cublas_v2.h>
#endif

#include <stdexcept>

namespace matmul {

#ifdef COURSE_HAS_CUBLAS
/// Throws if a call to cuBLAS has failed.
inline void check_cublas(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
}

/// Returns a handle, which lasts until the program ends. By default, it does not use TF32.
inline cublasHandle_t cublas_handle() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) check_cublas(cublasCreate(&handle));
  return handle;
}

/// cuBLAS's SGEMM. It expects matrices that are stored column by column, so it sees the transposes
/// of this lab's. The transpose of A B is the product of the transposes in the other order.
inline void multiply_by_sgemm(const float* a, const float* b, float* c, Shape shape) {
  const auto [m, n, k] = shape;
  const float one = 1, zero = 0;
  check_cublas(cublasSgemm(cublas_handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k,
                           &zero, c, n));
}

/// The same with half-precision inputs. The sums and the output are floats.
inline void multiply_by_gemm_ex(const __half* a, const __half* b, float* c, Shape shape) {
  const auto [m, n, k] = shape;
  const float one = 1, zero = 0;
  check_cublas(cublasGemmEx(cublas_handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, CUDA_R_16F,
                            n, a, CUDA_R_16F, k, &zero, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F,
                            CUBLAS_GEMM_DEFAULT));
}
#else
/// cuBLAS's product of floats. It is null if cuBLAS is not installed.
inline constexpr Multiply<float> multiply_by_sgemm = nullptr;
/// cuBLAS's product of halves. It is null if cuBLAS is not installed.
inline constexpr Multiply<__half> multiply_by_gemm_ex = nullptr;
#endif

}  // namespace matmul
