// Streams, events and the calls that wait.
#include "runtime/runtime.hpp"

using sim::api_call, sim::give, sim::Runtime, sim::Timeline;

namespace {

template <typename Body>
cudaError_t with_stream(cudaStream_t stream, Body body) {
  return api_call([&](Runtime& state) {
    return state.timeline.streams.contains(stream) ? body(state) : cudaErrorInvalidResourceHandle;
  });
}

template <typename Body>
cudaError_t with_event(cudaEvent_t event, Body body) {
  return api_call([&](Runtime& state) {
    const auto found = state.timeline.events.find(event);
    return found == state.timeline.events.end() ? cudaErrorInvalidResourceHandle
                                                : body(state, found->second);
  });
}

}  // namespace

cudaError_t cudaDeviceSynchronize() {
  return api_call([](Runtime& state) { return state.wait_for_all(); });
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return api_call([&](Runtime& state) {
    if (stream == nullptr) return cudaErrorInvalidValue;
    *stream = state.timeline.new_handle<cudaStream_t>();
    state.timeline.streams[*stream] = 0;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return cudaStreamCreate(stream);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned /*flags*/,
                                         int /*priority*/) {
  return cudaStreamCreate(stream);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_stream(stream, [&](Runtime& state) {
    if (stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread) {
      return cudaErrorInvalidResourceHandle;
    }
    state.timeline.streams.erase(stream);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_stream(stream, [&](Runtime& state) {
    // The default stream also waits for the others.
    const bool is_default = stream == nullptr || stream == cudaStreamLegacy;
    return is_default ? state.wait_for_all() : state.wait_for(state.timeline.streams[stream]);
  });
}

// A program that polls must see the work finish, and seeing that is as good as waiting for it.
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return with_stream(stream, [&](Runtime& state) {
    if (!state.timeline.events.contains(event)) return cudaErrorInvalidResourceHandle;
    state.timeline.submit(stream, 0);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call([&](Runtime& state) {
    if (event == nullptr) return cudaErrorInvalidValue;
    *event = state.timeline.new_handle<cudaEvent_t>();
    state.timeline.events[*event].is_timed = (flags & cudaEventDisableTiming) == 0;
    ++state.counts.events_created;
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_event(event, [&](Runtime& state, Timeline::Event&) {
    state.timeline.events.erase(event);
    ++state.counts.events_destroyed;
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return with_event(event, [&](Runtime& state, Timeline::Event& record) {
    if (!state.timeline.streams.contains(stream)) return cudaErrorInvalidResourceHandle;
    record.work = state.timeline.submit(stream, 0);
    record.nanoseconds = state.timeline.nanoseconds();
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
  return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_event(
      event, [](Runtime& state, Timeline::Event& record) { return state.wait_for(record.work); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return with_event(start, [&](Runtime& state, Timeline::Event& first) {
    if (!state.timeline.events.contains(end)) return cudaErrorInvalidResourceHandle;
    const Timeline::Event& second = state.timeline.events[end];
    if (first.work == 0 || second.work == 0 || !first.is_timed || !second.is_timed) {
      return cudaErrorInvalidResourceHandle;
    }
    if (!state.timeline.is_finished(std::max(first.work, second.work))) return cudaErrorNotReady;
    return give(milliseconds, static_cast<double>(static_cast<std::int64_t>(second.nanoseconds -
                                                                            first.nanoseconds)) /
                                  1e6);
  });
}
