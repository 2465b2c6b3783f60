# The runner has no nvcc and no GPU. ./course takes the toolchain from conda-forge through the
# runner's conda, and every kernel runs on the simulator.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: ./course test
      - run: ./course docs --out "$RUNNER_TEMP/site"
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: ${{ runner.temp }}/site
