// Gives a stepper and the lab's reference a C interface, which Python's ctypes can call. compare.py
// compiles this file. It defines COURSE_HAS_TUNED if the stepper is the solutions' tuned version.

#include "app/reference.hpp"

#include <algorithm>
#include <cstdio>

#ifdef COURSE_HAS_TUNED
#include "tuned/pipeline.hpp"
#endif

using namespace gray_scott;

/// Queues `steps` steps in the default stream. `pairs` has the fields and a spare pair.
/// Returns the number of the pair that will contain the result, or -1 after an error.
extern "C" int advance(const Model* model, int rows, int columns, const Fields* pairs, int steps) {
  // An exception that left this function would end the whole Python process.
  try {
#ifdef COURSE_HAS_TUNED
    const Stepper stepper{step_many_tuned, max_tuned_steps()};
#else
    const Stepper stepper{step_many, max_fused_steps()};
#endif
    int newest = 0;
    for (int done = 0; done < steps; done += stepper.max_steps, newest = 1 - newest) {
      stepper.advance(*model, {rows, columns}, pairs[newest], pairs[1 - newest],
                      std::min(stepper.max_steps, steps - done), nullptr);
    }
    return newest;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return -1;
  }
}

/// Does `steps` steps on the CPU, in place. `pair` has the fields, in host memory.
extern "C" void advance_on_cpu(const Model* model, int rows, int columns, const Fields* pair,
                               int steps) {
  const Grid grid{rows, columns};
  const auto [u, v] = *pair;
  const std::size_t size = grid.field_size();
  Reference reference(*model, grid, {{u, u + size}, {v, v + size}});
  reference.advance(steps);
  std::copy(reference.u().begin(), reference.u().end(), u);
  std::copy(reference.v().begin(), reference.v().end(), v);
}
