// Streams, and the calls that wait for them or put host code into them.
#include <algorithm>

#include "runtime/runtime.hpp"

using sim::api_call, sim::give, sim::Runtime, sim::stream_call;
using Stream = sim::Timeline::Stream;

namespace {

/// The function runs at once, and may touch whatever its stream has finished with.
cudaError_t run_in_stream(cudaStream_t handle, bool exists,
                          const std::function<void(cudaError_t)>& function) {
  std::optional<cudaError_t> captured;
  const cudaError_t status = stream_call(handle, [&](Runtime& state, Stream& stream) {
    if (!exists) return cudaErrorInvalidValue;
    captured = capture(state, stream, [&](sim::GraphNode& node) {
      node.type = cudaGraphNodeTypeHost;
      node.run = [function](cudaStream_t later) { return run_in_stream(later, true, function); };
      return cudaSuccess;
    });
    if (captured) return *captured;
    state.timeline.submit(stream, {});
    if (sim::Model* model = state.estimator.running_model()) {
      model->wait_until(state.checks.log.microseconds_of(stream.after));
    }
    sim::host::watch.arrival.size = 0;
    state.checks.log.finish(stream.after);  // The function may tell the rest of the host so.
    return cudaSuccess;
  });
  if (status != cudaSuccess || captured) return status;
  const cudaError_t earlier_error =
      sim::exclusively([](Runtime& state) { return state.kernel_error; });
  const cudaError_t callers_error = sim::last_error;  // On a GPU, another thread runs it.
  sim::is_inside_host_function = true;
  const sim::HostStack* const node = std::exchange(sim::HostStack::replayed, nullptr);
  function(earlier_error);
  sim::HostStack::replayed = node;
  sim::is_inside_host_function = false;
  sim::last_error = callers_error;
  return cudaSuccess;
}

}  // namespace

/// For the functions whose names end in _ptds or _ptsz; see RuntimeSymbols.cmake.
void sim::use_per_thread_stream(bool does) { means_per_thread_stream = does; }

cudaError_t cudaDeviceSynchronize() {
  return api_call([](Runtime& state) {
    const cudaError_t status = refuse_in_capture(state, nullptr);
    return status != cudaSuccess ? status : state.wait_for_all();
  });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* handle, unsigned flags, int priority) {
  return api_call([&](Runtime& state) {
    if (handle == nullptr || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    ++state.counts.streams_created;
    return give(handle, state.timeline.add_stream(flags, std::clamp(priority, -5, 0)));
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* handle, unsigned flags) {
  return cudaStreamCreateWithPriority(handle, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t* handle) { return cudaStreamCreateWithFlags(handle, 0); }

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  return stream_call(handle, [&](Runtime& state, Stream&) {
    if (!state.timeline.remove_stream(handle)) {
      return state.refuse(cudaErrorInvalidResourceHandle, "is given a default stream");
    }
    ++state.counts.streams_destroyed;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned* flags) {
  return stream_call(handle, [&](Runtime&, Stream& stream) { return give(flags, stream.flags); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int* priority) {
  return stream_call(handle,
                     [&](Runtime&, Stream& stream) { return give(priority, stream.priority); });
}

cudaError_t cudaStreamGetId(cudaStream_t handle, unsigned long long* id) {
  return stream_call(handle, [&](Runtime&, Stream& stream) { return give(id, stream.number); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return stream_call(handle, [](Runtime& state, Stream& stream) {
    if (const cudaError_t status = refuse_in_capture(state, &stream); status != cudaSuccess)
      return status;
    return state.wait_for(state.timeline.before_next_in(stream));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return stream_call(handle, [](Runtime& state, Stream& stream) {
    if (const cudaError_t status = refuse_in_capture(state, &stream); status != cudaSuccess)
      return status;
    return state.query(state.timeline.before_next_in(stream), stream.was_queried);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
  return run_in_stream(handle, function != nullptr, [=](cudaError_t error) {
    if (error == cudaSuccess) function(data);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  const cudaError_t status = stream_call(handle, [](Runtime& state, Stream& stream) {
    return capture(state, stream,
                   [&](sim::GraphNode&) {
                     return state.refuse(cudaErrorStreamCaptureUnsupported, "cannot be captured",
                                         "use cudaLaunchHostFunc");
                   })
        .value_or(cudaSuccess);
  });
  if (status != cudaSuccess) return status;
  return run_in_stream(handle, callback != nullptr && flags == 0,
                       [=](cudaError_t error) { callback(handle, error, data); });
}
