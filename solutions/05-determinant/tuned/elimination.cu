// The order of the tuned elimination's launches. README.md has the diagrams.
//
// The plan. There are only two kernels. One finds the pivots of a panel of 32 columns (panel.cu),
// and the other applies steps to other columns, as a matrix product (update.cu). A pass over a
// large matrix for only 32 steps would be limited by memory. So several panels form a *strip*, and
// the columns after the strip get all its steps in one pass. That pass runs beside the next strip.
//
// The limit is the chain of n searches, each of which needs the result of the previous one.

#include "tuned/elimination.hpp"

#include "tuned/matrix.cuh"

#include <course/cuda_check.hpp>
#include <course/event.hpp>

#include <algorithm>
#include <memory>

namespace determinant {
namespace tuned {
namespace {

constexpr int last_strip_columns_per_multiprocessor = 8;

/// Returns the strip that starts at column `first`. When little of the matrix is left, a pass over
/// it is quick, so one last strip takes all the remaining columns.
template <typename Real>
Range strip_at(int first, int n, const Queue& queue) {
  const int last_width = last_strip_columns_per_multiprocessor * queue.multiprocessors;
  const bool is_last = n - first <= std::max(last_width, strip_width<Real>);
  return {first, is_last ? n : first + strip_width<Real>};
}

/// Queues the steps of `strip`, in its own columns. It then has the weights of all those steps.
template <typename Real>
void factor_strip(Matrix<Real> matrix, Range strip, Real* pivots, int* mail, const Queue& queue) {
  for (int first = strip.first; first < strip.end; first += panel_width) {
    factor_panel(matrix, first, pivots, mail, queue);
    const Range steps{first, first + panel_width};
    if (steps.end >= matrix.n) break;
    // The earlier panels' weights are updated like any other columns. The last strip needs none.
    apply_steps(matrix, steps, {strip.end < matrix.n ? strip.first : steps.end, strip.end}, queue);
  }
}

using OwnedStream = std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)>;

/// Returns a stream whose blocks go ahead of other streams' blocks that are waiting for an SM.
OwnedStream make_urgent_stream() {
  int lowest = 0, highest = 0;
  CUDA_CHECK(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest));
  return {stream, cudaStreamDestroy};
}

/// Queues all the strips. An urgent stream factors them, and the default stream does the large
/// updates. Only the next strip's columns are updated in the urgent stream: this is *look-ahead*.
template <typename Real>
void factor_with_look_ahead(Matrix<Real> matrix, Real* pivots, int* old_row_at, int* mail,
                            const Queue& background) {
  const OwnedStream owner = make_urgent_stream();
  Queue urgent = background;
  urgent.stream = owner.get();
  const course::Event event;
  const auto make_wait = [&](const Queue& waiting, const Queue& other) {
    CUDA_CHECK(cudaEventRecord(event.get(), other.stream));
    CUDA_CHECK(cudaStreamWaitEvent(waiting.stream, event.get()));
  };

  const int n = matrix.n;
  Range strip = strip_at<Real>(0, n, urgent);
  make_wait(urgent, background);  // The caller's work on the matrix comes first.
  factor_strip(matrix, strip, pivots, mail, urgent);
  while (strip.end < n) {
    const Range next = strip_at<Real>(strip.end, n, urgent);
    make_wait(urgent, background);  // The previous strip's update includes the columns of `next`.
    // The next panels change the order of the rows, so the update beside them needs a copy.
    CUDA_CHECK(cudaMemcpyAsync(old_row_at, matrix.row_at, n * sizeof(int), cudaMemcpyDeviceToDevice,
                               urgent.stream));
    make_wait(background, urgent);  // The update needs the weights and that copy.
    apply_steps(matrix, strip, next, urgent);
    apply_steps<Real>({matrix.elements, n, old_row_at}, strip, {next.end, n}, background);
    factor_strip(matrix, next, pivots, mail, urgent);
    strip = next;
  }
  make_wait(background, urgent);  // The caller's next work needs the pivots.
}

}  // namespace
}  // namespace tuned

template <typename Real>
void eliminate_tuned(Real* matrix, int n, Scratch<Real> scratch, Real* pivots) {
  const tuned::Matrix<Real> rows{matrix, n, scratch.indices};
  int* const old_row_at = scratch.indices + n;
  int* const mail = scratch.indices + 2 * n;
  const tuned::Queue queue = tuned::default_queue<Real>();
  if (tuned::strip_at<Real>(0, n, queue).end == n) {
    tuned::factor_strip(rows, {0, n}, pivots, mail, queue);
  } else {
    tuned::factor_with_look_ahead(rows, pivots, old_row_at, mail, queue);
  }
}

template void eliminate_tuned(float*, int, Scratch<float>, float*);
template void eliminate_tuned(double*, int, Scratch<double>, double*);

}  // namespace determinant
