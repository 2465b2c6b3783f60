// In double precision, with the difference of squares factored.
#pragma once

#include "julia.hpp"

__device__ inline int julia::escape_count(Complex z, Complex c, int limit) {
  double a = z.re;
  double b = z.im;
  int steps = 0;
  while (steps != limit) {
    const double product = a * b;
    a = (a + b) * (a - b) + c.re;
    b = product + (product + c.im);
    if (!(a * a + b * b <= 1000.0)) break;
    steps += 1;
  }
  return steps;
}
