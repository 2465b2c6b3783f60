// The steps of one point, in as few instructions as possible.
#pragma once

#include "julia.hpp"

namespace julia {

/// The constant c. The host halves `im`, because an instruction reads a kernel's parameter more
/// cheaply than a third register.
struct Constant {
  float re, im, half_im;
};

/// Returns z * z + c, in four operations.
__device__ inline Complex one_step(Complex z, Constant c) {
  return {fmaf(z.re, z.re, fmaf(-z.im, z.im, c.re)), fmaf(2 * z.re, z.im, c.im)};
}

/// Returns the point after two steps, in seven operations. The first step leaves out the doubling
/// in 2 * re * im, and one multiplication by 4 then serves both steps. A power of 2 changes only a
/// float's exponent, so this rounds as one_step() does.
__device__ inline Complex two_steps(Complex z, Constant c) {
  const float re = fmaf(z.re, z.re, fmaf(-z.im, z.im, c.re));
  const float half_im = fmaf(z.re, z.im, c.half_im);
  const float double_im = 4 * half_im;
  // With the minus sign on double_im, the compiler would multiply by both 4 and -4.
  return {fmaf(re, re, fmaf(double_im, -half_im, c.re)), fmaf(re, double_im, c.im)};
}

template <int Steps>
__device__ Complex advance(Complex z, Constant c) {
#pragma unroll
  for (int pair = 0; pair < Steps / 2; ++pair) z = two_steps(z, c);
  return Steps % 2 == 0 ? z : one_step(z, c);
}

/// Steps without a test can overflow and give NaN, for which this is false.
__device__ inline bool is_inside(Complex z) {
  return fmaf(z.re, z.re, z.im * z.im) <= escape_threshold;
}

/// Returns how many more steps `z` stays inside, up to `Range` - 1. An escaped point never returns,
/// so a binary search finds that number. `Range` is a power of 2.
template <int Range>
__device__ int steps_inside(Complex z, Constant c) {
  if constexpr (Range == 1) {
    return 0;
  } else {
    const Complex middle = advance<Range / 2>(z, c);
    const bool is_later = is_inside(middle);
    return (is_later ? Range / 2 : 0) + steps_inside<Range / 2>(is_later ? middle : z, c);
  }
}

}  // namespace julia
