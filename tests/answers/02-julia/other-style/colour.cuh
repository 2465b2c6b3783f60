// Textbook HSV in floating point, rounded to the nearest.
#pragma once

#include "julia.hpp"

__device__ inline course::Rgba julia::colour(int count) {
  const float sector = fmodf(count, 360.0f) / 60.0f;
  const unsigned char x = 255.0f * (1.0f - fabsf(fmodf(sector, 2.0f) - 1.0f)) + 0.5f;
  if (count < 21) return {255, 255, 255, 255};
  switch (static_cast<int>(sector)) {
    case 0: return {255, x, 0, 255};
    case 1: return {x, 255, 0, 255};
    case 2: return {0, 255, x, 255};
    case 3: return {0, x, 255, 255};
    case 4: return {x, 0, 255, 255};
    default: return {255, 0, x, 255};
  }
}
