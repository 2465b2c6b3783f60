// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/onesweep.hpp"

void scan::sort_pairs(unsigned* keys, unsigned* values, int count, unsigned* space) {
  sort_pairs_tuned(keys, values, count, space);
}
