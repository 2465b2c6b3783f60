// The matrix as the tuned kernels see it, and the two operations that they do on it.
#pragma once

#include <cuda_runtime.h>

namespace determinant::tuned {

inline constexpr int warp_size = 32;
inline constexpr unsigned all_lanes = 0xffffffff;
inline constexpr int panel_width = 32;

/// The most steps that one update applies. In the worst case the weights double in every step, and
/// a float would overflow after 128 of them.
template <typename Real>
inline constexpr int strip_width = sizeof(Real) == sizeof(float) ? 128 : 256;

constexpr int divide_up(int count, int size) { return (count + size - 1) / size; }

/// The columns, or the steps, from `first` to `end - 1`.
struct Range {
  int first, end;

  __host__ __device__ int size() const { return end - first; }
};

/// A matrix whose rows never move. A swap only changes which row is at which *position*.
template <typename Real>
struct Matrix {
  Real* elements;
  int n;
  int* row_at;  ///< The row at each position. The first panel fills this array.
};

/// A stream, and what its GPU can do.
struct Queue {
  cudaStream_t stream;
  int multiprocessors;
  int cluster_blocks;    ///< The most blocks that a panel's cluster can have, or 0.
  bool can_start_early;  ///< Whether a kernel may start before the previous one has finished.
};

/// Returns the default stream of the current GPU.
template <typename Real>
Queue default_queue();

/// Queues the steps of the panel that starts at column `first`, and writes their `pivots`.
///
/// Each row that is not a pivot row then has 32 *weights* in the panel's columns. Weight s says how
/// many times the steps add pivot row s to the row, where pivot row s is as it was before the
/// panel. `mail` is scratch memory.
template <typename Real>
void factor_panel(Matrix<Real> matrix, int first, Real* pivots, int* mail, const Queue& queue);

/// Queues the update that applies `steps` to the rows below their pivot rows. The weights must be
/// in the columns of those steps, so these are left out if `columns` contains them.
template <typename Real>
void apply_steps(Matrix<Real> matrix, Range steps, Range columns, const Queue& queue);

}  // namespace determinant::tuned
