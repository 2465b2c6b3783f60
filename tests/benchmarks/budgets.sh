#!/usr/bin/env bash
# Measures how long a student waits, in a fresh clone of HEAD. It needs GNU time, and an otherwise
# idle machine that has the course's packages. docs/students/performance.md holds the figures.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$(dirname "$(readlink -f "$0")")/../.." "$scratch/course"
cd "$scratch/course"

# measure WHAT BUDGET COMMAND...: the memory is that of the largest process.
measure() {
  local seconds kilobytes
  env time --output "$scratch/time" --format '%e %M' "${@:3}" >"$scratch/log" 2>&1 ||
    { cat "$scratch/log" >&2 && exit 1; }
  read -r seconds kilobytes <"$scratch/time"
  printf '%-46s %7.1f s %5d MB   budget: %s\n' "$1" "$seconds" $((kilobytes / 1024)) "$2"
}

cp -r . ../first
(cd ../first && measure "fresh clone to a first task's verdict" "none" \
  ./course check device-variables first-kernel --solution --on sim)
measure "fresh clone to julia.png" "180 s" ./course run julia --solution --on sim
measure "first check of a lab" "none" ./course check julia --solution --on sim
measure "first check of the other labs" "none" ./course check --solution --on sim
measure "check of every lab, already built" "90 s" ./course check --solution --on sim

for lab in labs/*/; do cp solutions/"$(basename "$lab")"/*.cu* "$lab"; done
measure "check of every lab, one compile at a time" "700 MB" env COURSE_JOBS=1 ./course check --on sim
echo "// An edit." >>labs/02-julia/render.cu
measure "edit one task to its verdict" "10 s" ./course check julia render --on sim
echo "// An edit." >>labs/04-block-sync/barrier.cuh
measure "the same, for a task with a heavy header" "20 s" ./course check block-sync barrier --on sim
git checkout --quiet labs

tests/benchmarks/simulator_speed.sh 2>"$scratch/log" || { cat "$scratch/log" >&2 && exit 1; }

rm -rf build
measure "./course test from a fresh clone" "900 s" ./course test
