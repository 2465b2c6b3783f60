// Task 5, the challenge: blocked elimination. Its contract is in determinant.hpp.
// Check it with: ./course check determinant blocked

#include "determinant.hpp"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

// TODO: include what else you need.

namespace determinant {
namespace {

// TODO: write kernels that factor a panel of columns, and apply it to the rest.

}  // namespace

template <typename Real>
void eliminate_blocked(Real* matrix, int n, Scratch<Real> scratch, Real* pivots) {
  // TODO: launch them, panel by panel.
  course::not_started();
}

template void eliminate_blocked(float*, int, Scratch<float>, float*);
template void eliminate_blocked(double*, int, Scratch<double>, double*);

}  // namespace determinant
