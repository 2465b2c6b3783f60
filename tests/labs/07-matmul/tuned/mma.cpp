// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/hopper.hpp"

void matmul::multiply_mma(const __half* a, const __half* b, float* c, Shape shape) {
  multiply_hopper(a, b, c, shape);
}
