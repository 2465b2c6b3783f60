#!/usr/bin/env bash
# Measures the simulator's speed and memory, with every check on. docs/students/performance.md holds the
# figures. With the arguments WORKLOAD ELEMENTS, it measures only that.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")/../..
build=$(readlink -m "${COURSE_BUILD_DIR:-$root/build/course}")
[[ -f $build/toolchain.json ]] || "$root/course" doctor >&2
cmake --build "$build" --target simulator_speed --parallel "${COURSE_JOBS:-$(nproc)}" >&2

measure() {
  LD_LIBRARY_PATH=$build/tools/simulator${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    LD_PRELOAD=libcourse_simulator.so "$build/tests/benchmarks/simulator_speed" "$@"
}

echo "workload      elements  M thread-ins.  seconds  M a second  device MB  peak MB  allowed MB"
if (($# > 0)); then
  measure "$@"
  exit
fi
for workload in stencil sum; do
  measure $workload 400000
  measure $workload 4000000
done
measure render 1048576
measure render-fast 1048576
echo "Targets: 150 M a second for stencil and sum, in a time that grows as the data does; 400 for the others."
