// Launching kernels.
#include <fmt/format.h>

#include <cstdio>
#include <cstring>
#include <utility>

#include "execution/holdups.hpp"
#include "execution/scheduler.hpp"
#include "runtime/kernel_limits.hpp"
#include "runtime/runtime.hpp"

namespace sim {
namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  bool is_cooperative = false;
};

/// `<<<...>>>` pushes its configuration before it evaluates the arguments, which may launch too.
/// No vector, since the destructor of a static may launch after a thread's objects are gone.
thread_local std::array<Configuration, 32> configurations{};
thread_local std::size_t pushed_configurations = 0;

/// Whether the launch under way came from `<<<...>>>`, which drops the status that it gets.
thread_local bool status_is_dropped = false;

/// The zeroed words that `grid.sync()` counts in.
Address fresh_workspace(Runtime& state) {
  if (state.grid_workspace == nullptr) {
    state.grid_workspace = state.memory.allocate(Region::Kind::variable, 16);
  }
  if (state.grid_workspace == nullptr) throw Unsupported("a cooperative launch on a full device");
  state.grid_workspace->name = "the grid's barrier";
  std::memset(state.grid_workspace->data, 0, state.grid_workspace->size);
  return state.grid_workspace->address;
}

Schedule schedule_for(Runtime& state, const Kernel& kernel) {
  const std::uint64_t limit = state.settings.instruction_limit;
  Schedule schedule{state.settings.order, limit - std::min(limit, state.instructions)};
  if (state.reverses_order) schedule.order = schedule.order.reversed();
  if (limit != UINT64_MAX) schedule.idle_limit = UINT64_MAX;
  if (state.next_straggler == Straggler::at_store || waits_for_signals(kernel))
    schedule.straggler = std::exchange(state.next_straggler, Straggler::none);
  return schedule;
}

void execute(Runtime& state, const Registry::Entry& entry, const Kernel& kernel, const Shape& shape,
             void** arguments, Timeline::Stream& stream) {
  std::vector<std::byte> bytes(kernel.parameter_bytes + 4);  // With room for a last whole word.
  for (const Field field : kernel.routines.front().parameters) {
    std::memcpy(&bytes[field.offset], *arguments++, field.size);
  }
  const Region parameters = parameter_region(bytes.data(), kernel.parameter_bytes);

  const std::uint64_t start = state.timeline.nanoseconds;
  Launch launch{kernel, shape, parameters, state.memory, {&state.counter, &state.guard}, start};
  for (Observer* check : state.checks.observers()) launch.observers.push_back(check);
  if (state.settings.progress_seconds != 0) launch.observers.push_back(&state.progress);
  launch.launched_at = HostStack::here();
  launch.heap_bytes = state.device_settings.limits[cudaLimitMallocHeapSize];
  if (state.survey) return state.survey->run(launch);
  if (state.unchecked) return state.unchecked->run(launch, schedule_for(state, kernel).straggler);
  state.timeline.submit(stream, launch.launched_at);

  state.launch = &launch;
  state.host_mistakes.on_launch();
  const Schedule schedule = schedule_for(state, kernel);
  const Kernel* const twin = state.checks.are_on ? state.unoptimised.of(entry, kernel) : nullptr;
  Tracer* const tracer = state.tracer.get();
  if (tracer != nullptr) {
    launch.observers.push_back(tracer);
    tracer->before_launch(launch, twin, schedule.order);
  }
  const bool rehearses = twin != nullptr && (tracer == nullptr || tracer->needs_rehearsals());
  // Causes come first: a variable with no value may lead to any fault, and a race to a skipped
  // barrier.
  const std::vector<Fault> rehearsed =
      rehearses ? state.rehearsals.run(*twin, launch, state.guard) : std::vector<Fault>{};
  const auto report_rehearsed = [&](FaultKind kind) {
    for (const Fault& each : rehearsed) {
      if (each.kind == kind) state.report(each);
    }
  };
  report_rehearsed(FaultKind::uninitialized);
  const std::uint64_t faults_before = state.reporter.faults();
  const std::optional<Fault> fault =
      state.estimator.run(launch, schedule, state.checks.log.current().microseconds);
  if (tracer != nullptr) tracer->add_launch(queued_work(state, kernel.name));
  std::fwrite(launch.printed.data(), 1, launch.printed.size(), stdout);
  if (!launch.printed.empty()) {
    const WorkLog& log = state.checks.log;
    std::erase_if(state.printing_launches,
                  [&](Time each) { return log.unfinished(each) == nullptr; });
    state.printing_launches.push_back(state.checks.log.current().start);
  }
  if (fault) state.report(*fault);
  if (state.reporter.faults() == faults_before) report_rehearsed(FaultKind::out_of_bounds);
  report_rehearsed(FaultKind::barrier_divergence);
  if (tracer != nullptr) tracer->after_launch();
  // A GPU would hang on what is left, and a watchdog end it.
  if (fault && state.kernel_error == cudaSuccess) state.kernel_error = cudaErrorLaunchTimeout;
  state.launch = nullptr;
  state.counts.overlapped_bytes += state.checks.log.take_overlapped_bytes();
  state.instructions += launch.clock - start;
  state.overtaking_blocks += launch.overtaking_blocks;
  state.timeline.nanoseconds = launch.time();
}

Shape shape_of(Runtime& state, const Kernel& kernel, const Configuration& given) {
  Shape shape{{given.grid.x, given.grid.y, given.grid.z},
              {given.block.x, given.block.y, given.block.z},
              given.shared_bytes,
              state.device_settings.multiprocessors};
  // The checks follow only as many threads as the small device holds.
  if (state.unchecked) shape.multiprocessors = UncheckedRun::multiprocessors;
  if (!state.checks.are_on && state.estimator.shows_card()) {
    shape.multiprocessors = static_cast<unsigned>(state.estimator.card().multiprocessors);
    shape.resident_blocks =
        resident_blocks(state, kernel, volume(shape.block), shape.dynamic_shared_bytes);
  } else if (volume(shape.block) != 0) {
    shape.resident_blocks = device::resident_blocks(
        volume(shape.block), kernel.static_shared_bytes() + shape.dynamic_shared_bytes,
        state.registry.capability());
  }
  return shape;
}

cudaError_t launch_kernel(const void* function, const Configuration& given, void** arguments) {
  const bool drops_status = std::exchange(status_is_dropped, false);
  return kernel_call(function, [&](Runtime& state, const Registry::Entry& entry,
                                   const Kernel& kernel) {
    Shape shape = shape_of(state, kernel, given);
    Timeline::Stream* const stream = state.timeline.stream(given.stream);
    cudaError_t status = check_shape(state, entry, kernel, shape, given.is_cooperative);
    if (stream == nullptr) {
      status = state.decline(cudaErrorInvalidResourceHandle, "names a stream that does not exist");
    }
    if (arguments == nullptr && kernel.parameter_bytes > 0) {
      status = state.decline(cudaErrorInvalidValue, "has no arguments");
    }
    if (state.launches_to_refusal.ends_now()) {
      status = state.decline(cudaErrorLaunchOutOfResources, "was made to fail by the test");
    }
    const auto describe = [&](GraphNode& node) {
      if (status != cudaSuccess) return status;
      const cudaKernelNodeParams launch{const_cast<void*>(function),
                                        given.grid,
                                        given.block,
                                        static_cast<unsigned>(given.shared_bytes),
                                        arguments,
                                        nullptr};
      return describe_launch(state, launch, given.is_cooperative, node);
    };
    const auto captured = stream != nullptr ? capture(state, *stream, describe) : std::nullopt;
    status = captured.value_or(status);
    state.launch_problem.clear();
    if (status != cudaSuccess) {
      if (status != cudaErrorStreamCaptureImplicit) state.failure.kernel = kernel.name;
      state.failure.has_no_status = drops_status;
      state.launch_problem =
          fmt::format("the launch of {} {}", kernel.name, state.failure.problem.reason);
      return status;
    }
    if (captured) return cudaSuccess;
    if (given.is_cooperative) shape.workspace = fresh_workspace(state);
    // After a fault a GPU runs nothing more, though the host has yet to hear of it.
    if (state.kernel_error == cudaSuccess) execute(state, entry, kernel, shape, arguments, *stream);
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t describe_launch(Runtime& state, const cudaKernelNodeParams& given, bool is_cooperative,
                            GraphNode& node) {
  const Kernel* const kernel = state.registry.kernel_at(given.func);
  if (kernel == nullptr)
    return state.refuse(cudaErrorInvalidDeviceFunction, "is not given a __global__ function");
  if (given.kernelParams == nullptr && kernel->parameter_bytes > 0) {
    return state.refuse(cudaErrorInvalidValue, "has no arguments",
                        "set kernelParams to an array of pointers to them");
  }
  const Configuration configuration{given.gridDim, given.blockDim, given.sharedMemBytes, nullptr,
                                    is_cooperative};
  const cudaError_t status = check_shape(state, state.registry.kernels[given.func], *kernel,
                                         shape_of(state, *kernel, configuration), is_cooperative);
  if (status != cudaSuccess) return status;

  const auto call = std::make_shared<KernelCall>(KernelCall{given, is_cooperative, {}, {}});
  for (const Field field : kernel->routines.front().parameters) {
    const auto* const bytes =
        static_cast<const std::byte*>(given.kernelParams[call->pointers.size()]);
    call->pointers.push_back(call->arguments.emplace_back(bytes, bytes + field.size).data());
  }
  call->parameters.kernelParams = call->pointers.data();
  node.type = cudaGraphNodeTypeKernel;
  node.kernel = call;
  node.run = [call, configuration](cudaStream_t stream) {
    Configuration now = configuration;
    now.stream = stream;
    return launch_kernel(call->parameters.func, now, call->parameters.kernelParams);
  };
  return cudaSuccess;
}

}  // namespace sim

extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  if (sim::pushed_configurations == sim::configurations.size()) {
    sim::runtime().fail_unsupported("launches nested this deep in one another's arguments");
  }
  sim::configurations[sim::pushed_configurations++] = {grid, block, shared_bytes, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  if (sim::pushed_configurations == 0) return cudaErrorMissingConfiguration;
  const sim::Configuration& last = sim::configurations[--sim::pushed_configurations];
  *grid = last.grid;
  *block = last.block;
  *shared_bytes = last.shared_bytes;
  *stream = last.stream;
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

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes,
                                        cudaStream_t stream) {
  return sim::launch_kernel(function, {grid, block, shared_bytes, stream, true}, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* given, const void* function,
                                void** arguments) {
  if (given == nullptr) return sim::api_call([](sim::Runtime&) { return cudaErrorInvalidValue; });
  sim::Configuration configuration{given->gridDim, given->blockDim, given->dynamicSmemBytes,
                                   given->stream};
  for (unsigned i = 0; i < given->numAttrs; ++i) {  // The others are hints, or for newer cards.
    const cudaLaunchAttribute& attribute = given->attrs[i];
    if (attribute.id == cudaLaunchAttributeCooperative) {
      configuration.is_cooperative = attribute.val.cooperative != 0;
    }
  }
  return sim::launch_kernel(function, configuration, arguments);
}

}  // extern "C"
