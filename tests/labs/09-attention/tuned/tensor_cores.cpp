// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/hopper.hpp"

void attention::attend_on_tensor_cores(const __half* q, const __half* k, const __half* v, __half* o,
                                       Shape shape) {
  attend_on_hopper(q, k, v, o, shape);
}
