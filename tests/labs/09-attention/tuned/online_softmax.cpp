// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/softmax.hpp"

void attention::online_softmax(const float* logits, int rows, int columns, float* weights) {
  softmax_tuned(logits, rows, columns, weights);
}
