// Every block runs the same code. All that tells them apart is blockIdx, a variable like any other.

#include "app/branching.hpp"

#include <course/transfers.hpp>

namespace device_variables {
namespace {

constexpr int blocks = 4;

__constant__ int places[blocks] = {0, 1, 2, 3};

enum class Through { index, literal, table };

/// Returns where to write, for the branch that was given the number `literal`.
template <Through way>
__device__ int place(int literal) {
  if (way == Through::index) return blockIdx.x;
  return way == Through::literal ? literal : places[literal];
}

template <Through way>
__global__ void branch_by_if(int* values) {
  if (blockIdx.x == 0) values[place<way>(0)] = 1;
  if (blockIdx.x == 1) values[place<way>(1)] = 2;
  if (blockIdx.x == 2) values[place<way>(2)] = 3;
  if (blockIdx.x == 3) values[place<way>(3)] = 4;
}

template <Through way>
__global__ void branch_by_switch(int* values) {
  switch (blockIdx.x) {
    case 0: values[place<way>(0)] = 1; break;
    case 1: values[place<way>(1)] = 2; break;
    case 2: values[place<way>(2)] = 3; break;
    case 3: values[place<way>(3)] = 4; break;
  }
}

BranchingResult run(const char* form, void (*kernel)(int*)) {
  auto values = course::zeroed<int>(blocks);  // Or the last form's results could still be there.
  kernel<<<blocks, 1>>>(values.data());
  CUDA_CHECK(cudaGetLastError());
  return {form, course::to_host(values)};
}

}  // namespace

std::vector<BranchingResult> run_branching_forms() {
  return {run("if, through the block's index", branch_by_if<Through::index>),
          run("if, through a literal", branch_by_if<Through::literal>),
          run("if, through a __constant__ table", branch_by_if<Through::table>),
          run("switch, through the block's index", branch_by_switch<Through::index>),
          run("switch, through a literal", branch_by_switch<Through::literal>),
          run("switch, through a __constant__ table", branch_by_switch<Through::table>)};
}

}  // namespace device_variables
