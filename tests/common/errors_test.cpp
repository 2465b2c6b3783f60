#include "kernels.hpp"

#include <course/cuda_check.hpp>
#include <course/exit_code.hpp>
#include <course/input_error.hpp>
#include <course/not_started.hpp>

#include <gmock/gmock.h>

namespace course {
namespace {

using testing::HasSubstr;
using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

cudaError_t refuse(int& calls) {
  ++calls;
  return cudaErrorInvalidValue;
}

template <typename Error>
void expect_report(const Error& error, ExitCode code, const std::string& text) {
  CaptureStderr();
  try {
    throw error;
  } catch (...) {
    EXPECT_EQ(report_exception("lab"), code) << text;
  }
  EXPECT_THAT(GetCapturedStderr(), AllOf(testing::StartsWith("lab: error: "), HasSubstr(text)));
}

TEST(CudaCheck, NamesTheCallTheErrorAndThePlace) {
  int calls = 0;
  const int line = __LINE__ + 2;
  try {
    CUDA_CHECK(refuse(calls));
    FAIL() << "Nothing was thrown.";
  } catch (const CudaError& error) {
    EXPECT_EQ(error.code(), cudaErrorInvalidValue);
    EXPECT_THAT(error.what(), HasSubstr("errors_test.cpp:" + std::to_string(line) +
                                        ": refuse(calls) failed with cudaErrorInvalidValue"));
  }
  EXPECT_EQ(calls, 1);
}

TEST(CudaCheck, LeavesNoErrorForTheNextLaunchToFind) {
  EXPECT_THROW(CUDA_CHECK(cudaSetDevice(1000)), CudaError);
  EXPECT_NO_THROW(CUDA_CHECK(cudaGetLastError()));
}

TEST(CudaCheckQuietly, PrintsOnlyAFailure) {
  int calls = 0;
  CaptureStderr();
  CUDA_CHECK_QUIETLY(cudaSuccess);
  CUDA_CHECK_QUIETLY(cudaErrorCudartUnloading);
  EXPECT_EQ(GetCapturedStderr(), "");
  CaptureStderr();
  CUDA_CHECK_QUIETLY(refuse(calls));
  EXPECT_THAT(GetCapturedStderr(), HasSubstr("refuse(calls) failed with cudaErrorInvalidValue"));
}

TEST(CudaCheckQuietly, IsSilentWhileAnExceptionIsInFlight) {
  struct FailsToCleanUp {
    ~FailsToCleanUp() { CUDA_CHECK_QUIETLY(cudaErrorIllegalAddress); }
  };
  const auto fail = [] {
    const FailsToCleanUp object;
    throw InputError("the first failure");
  };
  CaptureStderr();
  EXPECT_THROW(fail(), InputError);
  EXPECT_EQ(GetCapturedStderr(), "");
}

TEST(NotStarted, ThrowsOnTheHost) { EXPECT_THROW(not_started(), NotStarted); }

TEST(NotStartedDeathTest, FailsAnAssertionOnTheDevice) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";  // A CUDA context does not survive fork().
  const auto run = [] {
    test::launch_not_started();
    std::_Exit(cudaDeviceSynchronize() == cudaErrorAssert ? 42 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(42), "not started");
}

TEST(ReportException, MapsEachCauseToItsExitCode) {
  const auto cuda_error = [](cudaError_t code) { return CudaError(code, "call()", "file.cu", 7); };
  expect_report(InputError("too wide"), exit_bad_input, "too wide");
  expect_report(std::bad_alloc(), exit_bad_input, "out of memory");
  expect_report(cuda_error(cudaErrorMemoryAllocation), exit_bad_input, "file.cu:7");
  expect_report(cuda_error(cudaErrorIllegalAddress), exit_wrong, "cudaErrorIllegalAddress");
  expect_report(cuda_error(cudaErrorNoDevice), exit_missing, "--on sim");
  expect_report(cuda_error(cudaErrorInsufficientDriver), exit_missing, "no usable GPU");
  expect_report(NotStarted("not yet"), exit_wrong, "not yet");
  expect_report(7, exit_wrong, "not a std::exception");
}

}  // namespace
}  // namespace course
