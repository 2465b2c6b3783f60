// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/network.hpp"

void reduction::network_fast(const Shape& shape, const float* values, Rows rows, float* net) {
  network_tuned(shape, values, rows, net);
}
