// Launching kernels, and asking how they would fit.
#include <fmt/format.h>

#include <cstdio>
#include <cstring>
#include <utility>

#include "checks/address_check.hpp"
#include "execution/scheduler.hpp"
#include "runtime/runtime.hpp"

namespace sim {
namespace {

/// CUDA 13 changed the error for a launch whose shape is impossible.
constexpr cudaError_t impossible_shape =
    CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;

struct Refusal {
  cudaError_t error;
  std::string reason;
};

std::optional<Refusal> check_axes(const char* what, const Dim3& size, const Dim3& largest) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (size[axis] >= 1 && size[axis] <= largest[axis]) continue;
    return Refusal{impossible_shape, fmt::format("has {}.{} = {}, which must be from 1 to {}", what,
                                                 "xyz"[axis], size[axis], largest[axis])};
  }
  return std::nullopt;
}

std::uint64_t dynamic_shared_limit(const Registry::Entry& entry, const Kernel& kernel) {
  if (entry.dynamic_shared_limit != 0) return entry.dynamic_shared_limit;
  return device::shared_bytes_per_block -
         std::min<std::uint64_t>(kernel.static_shared_bytes(), device::shared_bytes_per_block);
}

unsigned thread_limit(const Kernel& kernel) {
  return kernel.max_threads != 0 ? kernel.max_threads : device::threads_per_block;
}

std::optional<Refusal> check_shape(const Registry::Entry& entry, const Kernel& kernel,
                                   const Shape& shape) {
  if (auto refusal = check_axes("gridDim", shape.grid, device::largest_grid)) return refusal;
  if (auto refusal = check_axes("blockDim", shape.block, device::largest_block)) return refusal;
  const std::uint64_t threads = volume(shape.block);
  if (threads > thread_limit(kernel)) {
    return Refusal{
        threads > device::threads_per_block ? impossible_shape : cudaErrorInvalidValue,
        fmt::format("has {} threads a block, and the most is {}", threads, thread_limit(kernel))};
  }
  if (shape.dynamic_shared_bytes > dynamic_shared_limit(entry, kernel)) {
    return Refusal{cudaErrorInvalidValue,
                   fmt::format("asks for {} bytes of dynamic shared memory, and the most is {}",
                               shape.dynamic_shared_bytes, dynamic_shared_limit(entry, kernel))};
  }
  return std::nullopt;
}

/// The error that a GPU would give for the fault.
cudaError_t error_for(std::string_view kind) {
  if (kind == "assert") return cudaErrorAssert;
  if (kind == "misaligned") return cudaErrorMisalignedAddress;
  if (kind == "deadlock") return cudaErrorLaunchTimeout;
  return kind == "trap" ? cudaErrorLaunchFailure : cudaErrorIllegalAddress;
}

/// Passes a kernel's faults on, and has the first become the device's error.
class KernelFaults : public FaultSink {
 public:
  explicit KernelFaults(Runtime& state) : state_(state) {}

  void report(const Fault& fault) override {
    if (fault.kind == "timeout" || fault.kind == "unsupported") state_.reporter.fail(fault);
    state_.reporter.report(fault);
    if (state_.kernel_error == cudaSuccess) state_.kernel_error = error_for(fault.kind);
  }

 private:
  Runtime& state_;
};

void execute(Runtime& state, const Kernel& kernel, const Shape& shape, void** arguments,
             cudaStream_t stream) {
  std::vector<std::byte> bytes(kernel.parameter_bytes + 1);
  for (const Field field : kernel.routines.front().parameters) {
    std::memcpy(&bytes[field.offset], *arguments++, field.size);
  }
  Region parameters;
  parameters.kind = Region::Kind::parameters;
  parameters.size = kernel.parameter_bytes;
  parameters.data = bytes.data();

  KernelFaults faults(state);
  AddressCheck address_check(faults);
  const std::uint64_t start = state.timeline.nanoseconds();
  Launch launch{kernel, shape, parameters, state.memory, {&state.counter, &address_check}, start};
  const std::uint64_t limit = state.settings.instruction_limit;
  const std::optional<Fault> fault = run_launch(
      launch, {state.settings.order, limit - std::min(limit, state.counts.warp_instructions)});
  std::fwrite(launch.printed.data(), 1, launch.printed.size(), stdout);
  if (fault) faults.report(*fault);
  state.timeline.submit(stream, launch.clock - start);
}

template <typename Body>
cudaError_t with_kernel(const void* function, Body body) {
  return api_call([&](Runtime& state) {
    const Kernel* const kernel = state.registry.kernel_at(function);
    return kernel == nullptr ? cudaErrorInvalidDeviceFunction
                             : body(state, state.registry.kernels[function], *kernel);
  });
}

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
};

/// `<<<...>>>` pushes its configuration before it evaluates the arguments, which may launch too.
thread_local std::vector<Configuration> configurations;

/// Whether the launch under way came from `<<<...>>>`, which drops the status that it gets.
thread_local bool status_is_dropped = false;

cudaError_t launch_kernel(const void* function, const Configuration& given, void** arguments) {
  const bool drops_status = std::exchange(status_is_dropped, false);
  return with_kernel(
      function, [&](Runtime& state, const Registry::Entry& entry, const Kernel& kernel) {
        const Shape shape{{given.grid.x, given.grid.y, given.grid.z},
                          {given.block.x, given.block.y, given.block.z},
                          given.shared_bytes};
        std::optional<Refusal> refusal = check_shape(entry, kernel, shape);
        if (!state.timeline.streams.contains(given.stream)) {
          refusal = {cudaErrorInvalidResourceHandle, "names a stream that does not exist"};
        }
        if (std::exchange(state.refuses_next_launch, false)) {
          refusal = {cudaErrorLaunchOutOfResources, "was made to fail by the test"};
        }
        state.launch_problem =
            refusal ? fmt::format("the launch of {} {}", kernel.name, refusal->reason) : "";
        if (!refusal) {
          // After a fault a GPU runs nothing more, though the host has yet to hear of it.
          if (state.kernel_error == cudaSuccess)
            execute(state, kernel, shape, arguments, given.stream);
          return cudaSuccess;
        }
        if (drops_status && !state.unnoticed_launch) {
          state.unnoticed_launch = {state.launch_problem, HostStack::here()};
        }
        return refusal->error;
      });
}

}  // namespace
}  // namespace sim

using sim::Kernel, sim::Registry, sim::Runtime, sim::with_kernel;

extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  sim::configurations.push_back({grid, block, shared_bytes, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  if (sim::configurations.empty()) return cudaErrorMissingConfiguration;
  const sim::Configuration& last = sim::configurations.back();
  *grid = last.grid;
  *block = last.block;
  *shared_bytes = last.shared_bytes;
  *stream = last.stream;
  sim::configurations.pop_back();
  sim::status_is_dropped = true;
  return cudaSuccess;
}

// A kernel's handle is the address of its host function.
cudaError_t __cudaGetKernel(const void** handle, const void* function) {
  return sim::give(handle, function);
}

cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                               size_t shared_bytes, cudaStream_t stream) {
  return sim::launch_kernel(handle, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return sim::launch_kernel(function, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return with_kernel(function, [&](Runtime&, const Registry::Entry& entry, const Kernel& kernel) {
    cudaFuncAttributes found{};
    found.sharedSizeBytes = kernel.static_shared_bytes();
    found.maxThreadsPerBlock = static_cast<int>(sim::thread_limit(kernel));
    found.maxDynamicSharedSizeBytes = static_cast<int>(sim::dynamic_shared_limit(entry, kernel));
    found.numRegs = 32;  // PTX has no fixed number; this many never limit the occupancy.
    found.ptxVersion = found.binaryVersion = 75;
    return sim::give(attributes, found);
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return with_kernel(function, [&](Runtime&, Registry::Entry& entry, const Kernel& kernel) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;  // Hints.
    if (value < 0 ||
        value + kernel.static_shared_bytes() > sim::device::shared_bytes_per_multiprocessor) {
      return cudaErrorInvalidValue;
    }
    entry.dynamic_shared_limit = value;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                   const void* function,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return with_kernel(function, [&](Runtime&, const Registry::Entry&, const Kernel& kernel) {
    if (threads <= 0) return cudaErrorInvalidValue;
    return sim::give(
        blocks, sim::device::resident_blocks(threads, shared_bytes + kernel.static_shared_bytes()));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                          int threads, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads,
                                                                shared_bytes, 0);
}

}  // extern "C"
