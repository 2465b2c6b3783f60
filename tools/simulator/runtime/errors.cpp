// Errors: the last one, their names, and the runtime's own words for them.
#include <array>

#include "runtime/runtime.hpp"

namespace {

struct ErrorDescription {
  cudaError_t error;
  const char* name;
  const char* text;
};

#define DESCRIBE(error, text) \
  ErrorDescription { error, #error, text }

/// The errors that the simulator returns, and those that a learner may meet on a GPU.
constexpr std::array error_descriptions = {
    DESCRIBE(cudaSuccess, "no error"),
    DESCRIBE(cudaErrorInvalidValue, "invalid argument"),
    DESCRIBE(cudaErrorMemoryAllocation, "out of memory"),
    DESCRIBE(cudaErrorInitializationError, "initialization error"),
    DESCRIBE(cudaErrorCudartUnloading, "driver shutting down"),
    DESCRIBE(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    DESCRIBE(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    DESCRIBE(cudaErrorInvalidSymbol, "invalid device symbol"),
    DESCRIBE(cudaErrorInvalidHostPointer, "invalid host pointer"),
    DESCRIBE(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    DESCRIBE(cudaErrorInvalidTexture, "invalid texture reference"),
    DESCRIBE(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    DESCRIBE(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    DESCRIBE(cudaErrorInvalidFilterSetting, "linear filtering not supported for non-float type"),
    DESCRIBE(cudaErrorInvalidNormSetting, "read as normalized float not supported for data type"),
    DESCRIBE(cudaErrorStubLibrary, "CUDA driver is a stub library"),
    DESCRIBE(cudaErrorInsufficientDriver,
             "CUDA driver version is insufficient for CUDA runtime version"),
    DESCRIBE(cudaErrorCallRequiresNewerDriver,
             "API call is not supported in the installed CUDA driver"),
    DESCRIBE(cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"),
    DESCRIBE(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
    DESCRIBE(cudaErrorInvalidDeviceFunction, "invalid device function"),
    DESCRIBE(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    DESCRIBE(cudaErrorInvalidDevice, "invalid device ordinal"),
    DESCRIBE(cudaErrorInvalidKernelImage, "device kernel image is invalid"),
    DESCRIBE(cudaErrorDeviceUninitialized, "invalid device context"),
    DESCRIBE(cudaErrorNoKernelImageForDevice,
             "no kernel image is available for execution on the device"),
    DESCRIBE(cudaErrorECCUncorrectable, "uncorrectable ECC error encountered"),
    DESCRIBE(cudaErrorUnsupportedLimit, "limit is not supported on this architecture"),
    DESCRIBE(cudaErrorPeerAccessUnsupported,
             "peer access is not supported between these two devices"),
    DESCRIBE(cudaErrorInvalidPtx, "a PTX JIT compilation failed"),
    DESCRIBE(cudaErrorUnsupportedPtxVersion,
             "the provided PTX was compiled with an unsupported toolchain."),
    DESCRIBE(cudaErrorOperatingSystem, "OS call failed or operation not supported on this OS"),
    DESCRIBE(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    DESCRIBE(cudaErrorIllegalState, "the operation cannot be performed in the present state"),
    DESCRIBE(cudaErrorSymbolNotFound, "named symbol not found"),
    DESCRIBE(cudaErrorNotReady, "device not ready"),
    DESCRIBE(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    DESCRIBE(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    DESCRIBE(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    DESCRIBE(cudaErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    DESCRIBE(cudaErrorPeerAccessNotEnabled, "peer access has not been enabled"),
    DESCRIBE(cudaErrorSetOnActiveProcess, "cannot set while device is active in this process"),
    DESCRIBE(cudaErrorContextIsDestroyed, "context is destroyed"),
    DESCRIBE(cudaErrorAssert, "device-side assert triggered"),
    DESCRIBE(cudaErrorHostMemoryAlreadyRegistered,
             "part or all of the requested memory range is already mapped"),
    DESCRIBE(cudaErrorHostMemoryNotRegistered,
             "pointer does not correspond to a registered memory region"),
    DESCRIBE(cudaErrorHardwareStackError, "hardware stack error"),
    DESCRIBE(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
    DESCRIBE(cudaErrorMisalignedAddress, "misaligned address"),
    DESCRIBE(cudaErrorInvalidAddressSpace,
             "operation not supported on global/shared address space"),
    DESCRIBE(cudaErrorInvalidPc, "invalid program counter"),
    DESCRIBE(cudaErrorLaunchFailure, "unspecified launch failure"),
    DESCRIBE(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    DESCRIBE(cudaErrorNotPermitted, "operation not permitted"),
    DESCRIBE(cudaErrorNotSupported, "operation not supported"),
    DESCRIBE(cudaErrorSystemDriverMismatch,
             "system has unsupported display driver / cuda driver combination"),
    DESCRIBE(cudaErrorCompatNotSupportedOnDevice,
             "forward compatibility was attempted on non supported HW"),
    DESCRIBE(cudaErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
    DESCRIBE(cudaErrorStreamCaptureInvalidated,
             "operation failed due to a previous error during capture"),
    DESCRIBE(cudaErrorStreamCaptureMerge,
             "operation would result in a merge of separate capture sequences"),
    DESCRIBE(cudaErrorStreamCaptureUnmatched,
             "capture was not ended in the same stream as it began"),
    DESCRIBE(cudaErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
    DESCRIBE(cudaErrorStreamCaptureIsolation,
             "dependency created on uncaptured work in another stream"),
    DESCRIBE(cudaErrorStreamCaptureImplicit,
             "operation would make the legacy stream depend on a capturing blocking stream"),
    DESCRIBE(cudaErrorCapturedEvent,
             "operation not permitted on an event last recorded in a capturing stream"),
    DESCRIBE(cudaErrorGraphExecUpdateFailure,
             "the graph update was not performed because it included changes which violated "
             "constraints specific to instantiated graph update"),
    DESCRIBE(cudaErrorTimeout, "wait operation timed out"),
    DESCRIBE(cudaErrorInvalidClusterSize,
             "a kernel launch error has occurred due to cluster misconfiguration"),
    DESCRIBE(cudaErrorUnknown, "unknown error")};

#undef DESCRIBE

ErrorDescription describe_error(cudaError_t error) {
  for (const ErrorDescription& description : error_descriptions) {
    if (description.error == error) return description;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return describe_error(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return describe_error(error).text; }

cudaError_t cudaPeekAtLastError() {
  return sim::exclusively([](sim::Runtime& state) {
    state.failed_calls.note_fetch();
    return sim::last_error;
  });
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  sim::last_error = cudaSuccess;
  return error;
}
