// Task 2: scaling, and the parallel update. Its contract is in determinant.hpp.
// Check it with: ./course check determinant update

#include "determinant.hpp"

#include <course/cuda_check.hpp>

namespace determinant {
namespace {

// TODO: write kernels that work out the multipliers, and update the rows with them.

}  // namespace

template <typename Real>
void update_below(Real* matrix, int n, int k) {
  // TODO: launch them over what is left of the matrix.
  course::not_started();
}

template void update_below(float*, int, int);
template void update_below(double*, int, int);

}  // namespace determinant
