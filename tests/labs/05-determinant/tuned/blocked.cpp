// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/elimination.hpp"

namespace determinant {

template <typename Real>
void eliminate_blocked(Real* matrix, int n, Scratch<Real> scratch, Real* pivots) {
  eliminate_tuned(matrix, n, scratch, pivots);
}

template void eliminate_blocked(float*, int, Scratch<float>, float*);
template void eliminate_blocked(double*, int, Scratch<double>, double*);

}  // namespace determinant
