// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/sum.hpp"

void reduction::sum_by_shuffles(const float* values, std::size_t count, float* parts, float* sum) {
  sum_tuned(values, count, parts, sum);
}
