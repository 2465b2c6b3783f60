// The part of the update that one warp does: a product of two pieces of shared memory, which is
// added to a patch of the matrix in the warp's registers.
#pragma once

#include "tuned/matrix.cuh"

namespace determinant::tuned {

/// The number of steps whose inputs are copied to shared memory together.
inline constexpr int stage_steps = 16;

/// A warp's square of `side` by `side` elements, in the layout that the tensor cores need. In every
/// square of 8 by 8, a lane has two neighbours in one row: `values[i][j]` starts in row
/// `8 * i + lane / 4`, and in column `8 * j + lane % 4 * 2`.
template <typename Real, int side>
struct Patch {
  static constexpr int squares = side / 8;
  Real values[squares][squares][2];
};

/// Does 4 steps in two squares of 8 by 8, one above the other, on the tensor cores. Compute
/// capability 9.0 has one instruction for both squares, and needs it to reach its full speed.
__device__ inline void multiply_add(double (&upper)[2], double (&lower)[2], double upper_weight,
                                    double lower_weight, double pivot_value) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
      "{%0, %1, %2, %3};"
#else
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};\n"
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
#endif
      : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
      : "d"(upper_weight), "d"(lower_weight), "d"(pivot_value));
}

#if __CUDA_ARCH__ >= 800
inline constexpr bool has_double_tensor_cores = true;
#else
inline constexpr bool has_double_tensor_cores = false;
#endif

/// Adds `weights` times `pivot_rows` to a patch that starts in their row `top` and column `left`.
/// Floats do not use the tensor cores, which would round them to fewer digits.
template <typename Real, int side, typename Weights, typename PivotRows>
__device__ void add_product(Patch<Real, side>& patch, const Weights& weights, int top,
                            const PivotRows& pivot_rows, int left) {
  constexpr int squares = side / 8;
  const int group = threadIdx.x % warp_size / 4, member = threadIdx.x % 4;
  const auto weight = [&](int i, int step) { return weights[top + 8 * i + group][step]; };

  if constexpr (has_double_tensor_cores && sizeof(Real) == sizeof(double)) {
#pragma unroll
    for (int first = 0; first < stage_steps; first += 4) {
      const int step = first + member;  // An instruction does 4 steps, and a lane loads for one.
#pragma unroll
      for (int k = 0; k < squares * squares / 2; ++k) {
        const int i = k / squares * 2, j = k % squares;
        multiply_add(patch.values[i][j], patch.values[i + 1][j], weight(i, step),
                     weight(i + 1, step), pivot_rows[step][left + 8 * j + group]);
      }
    }
  } else {
#pragma unroll 2
    for (int step = 0; step < stage_steps; ++step) {
#pragma unroll
      for (int k = 0; k < squares * squares * 2; ++k) {
        const int i = k / 2 / squares, j = k / 2 % squares;
        Real& value = patch.values[i][j][k % 2];
        value = fma(weight(i, step), pivot_rows[step][left + 8 * j + 2 * member + k % 2], value);
      }
    }
  }
}

}  // namespace determinant::tuned
