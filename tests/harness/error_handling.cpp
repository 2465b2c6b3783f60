#include "harness/error_handling.hpp"

#include "harness/verdict.hpp"

#include <course/cuda_error.hpp>

#include <fmt/format.h>

namespace harness {
namespace {

void expect_cuda_error(const std::function<void()>& call, cudaError_t code, const char* what,
                       const char* advice) {
  try {
    call();
    fail(fmt::format("the {} was refused, but no course::CudaError was thrown\n{}", what, advice));
  } catch (const course::CudaError& error) {
    if (error.code() != code) throw;
  } catch (const std::exception& error) {
    fail(
        fmt::format("the {} was refused, and what you threw (\"{}\") is not a course::CudaError\n"
                    "CUDA_CHECK throws the right kind.",
                    what, error.what()));
  }
  cudaGetLastError();  // The test caused this error, so it must not become a fault.
}

}  // namespace

void expect_refused_launch_throws(const std::function<void()>& call) {
  if (has_failed()) return;
  trying("");
  refuse_next_launch();
  expect_cuda_error(
      call, cudaErrorLaunchOutOfResources, "launch",
      "A launch returns no status: ask cudaGetLastError() for it, inside CUDA_CHECK.");
}

void expect_refused_copy_throws(const std::function<void()>& call) {
  if (has_failed()) return;
  trying("");
  refuse_next_copy();
  expect_cuda_error(call, cudaErrorUnknown, "copy", "Put every CUDA call inside CUDA_CHECK.");
}

void expect_all_released(const CourseSimCounts& counts) {
  if (counts.frees != counts.allocations) {
    fail(fmt::format("allocations: {} made, {} freed", counts.allocations, counts.frees));
  }
  if (counts.events_destroyed != counts.events_created) {
    fail(fmt::format("events: {} created, {} destroyed", counts.events_created,
                     counts.events_destroyed));
  }
}

}  // namespace harness
