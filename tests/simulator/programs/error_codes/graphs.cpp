// Graphs: captured, built by hand, and changed.
#include <cuda_runtime.h>

#include <array>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

cudaEvent_t new_event() {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  return event;
}

cudaError_t launch_in(cudaStream_t stream, unsigned threads = 1) {
  return cudaLaunchKernel(plain_kernel, 1, threads, nullptr, 0, stream);
}

int capture_status(cudaStream_t stream) {
  cudaStreamCaptureStatus status{};
  const cudaError_t error = cudaStreamIsCapturing(stream, &status);
  cudaGetLastError();
  return error != cudaSuccess ? -static_cast<int>(error) : static_cast<int>(status);
}

std::size_t count_nodes(cudaGraph_t graph) {
  std::size_t count = 0;
  cudaGraphGetNodes(graph, nullptr, &count);
  return count;
}

int type_of(cudaGraphNode_t node) {
  cudaGraphNodeType type{};
  cudaGraphNodeGetType(node, &type);
  return type;
}

cudaError_t add_edge(cudaGraph_t graph, cudaGraphNode_t from, cudaGraphNode_t to) {
#if CUDART_VERSION >= 13000
  return cudaGraphAddDependencies(graph, &from, &to, nullptr, 1);
#else
  return cudaGraphAddDependencies(graph, &from, &to, 1);
#endif
}

std::size_t count_edges(cudaGraph_t graph) {
  std::size_t count = 0;
#if CUDART_VERSION >= 13000
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count);
#else
  cudaGraphGetEdges(graph, nullptr, nullptr, &count);
#endif
  return count;
}

void note_call(void* calls) { ++*static_cast<int*>(calls); }

}  // namespace

/// Makes the call inside a capture that has one node, and shows what is left of the capture.
#define TRY_IN_CAPTURE(stream, mode, ...) \
  cudaStreamBeginCapture(stream, mode);   \
  launch_in(stream);                      \
  TRY(__VA_ARGS__);                       \
  SHOW(capture_status(stream));           \
  TRY(cudaStreamEndCapture(stream, &graph))

GROUP(graph_calls_during_capture) {
  cudaStream_t stream = new_stream(), other = new_stream(),
               apart = new_stream(cudaStreamNonBlocking);
  cudaEvent_t event = new_event();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  char* const device = device_bytes();
  char* const pageable = pageable_bytes();
  void* pointer = nullptr;
  constexpr auto global = cudaStreamCaptureModeGlobal, relaxed = cudaStreamCaptureModeRelaxed;
  cudaEventRecord(event, other);
  TRY_IN_CAPTURE(stream, global,
                 cudaMemcpyAsync(device, pageable, size, cudaMemcpyDefault, stream));
  TRY(cudaGraphInstantiate(&ready, graph, 0));
  TRY_IN_CAPTURE(stream, global, cudaStreamSynchronize(stream));
  SHOW(graph == nullptr);
  TRY_IN_CAPTURE(stream, global, cudaStreamQuery(stream));
  TRY_IN_CAPTURE(stream, global, cudaStreamSynchronize(other));
  TRY_IN_CAPTURE(stream, relaxed, cudaStreamSynchronize(other));
  TRY_IN_CAPTURE(stream, global, cudaStreamSynchronize(nullptr));
  TRY_IN_CAPTURE(stream, global, cudaDeviceSynchronize());
  TRY_IN_CAPTURE(apart, relaxed, cudaDeviceSynchronize());
  TRY_IN_CAPTURE(stream, global, cudaEventSynchronize(event));
  TRY_IN_CAPTURE(stream, global, cudaEventQuery(event));
  TRY_IN_CAPTURE(stream, global, cudaStreamWaitEvent(stream, event, 0));
  TRY_IN_CAPTURE(stream, global, cudaMalloc(&pointer, size));
  TRY_IN_CAPTURE(stream, cudaStreamCaptureModeThreadLocal, cudaMallocHost(&pointer, size));
  TRY_IN_CAPTURE(stream, relaxed, cudaMalloc(&pointer, size));
  TRY_IN_CAPTURE(stream, global, cudaFree(pointer));
  TRY_IN_CAPTURE(stream, global, cudaFree(nullptr));
  TRY_IN_CAPTURE(stream, global, cudaFreeAsync(device, stream));
  TRY_IN_CAPTURE(stream, global, launch_in(nullptr));
  TRY_IN_CAPTURE(apart, global, launch_in(nullptr));
  TRY_IN_CAPTURE(stream, global, launch_in(other));
  TRY_IN_CAPTURE(stream, global, launch_in(stream, 5000));
  TRY_IN_CAPTURE(stream, global, cudaMemcpy(device, pageable, size, cudaMemcpyDefault));
  TRY_IN_CAPTURE(apart, global, cudaMemcpy(device, pageable, size, cudaMemcpyDefault));
  TRY_IN_CAPTURE(stream, global, cudaMemset(device, 0, size));

  TRY_IN_CAPTURE(stream, global, cudaEventRecord(event, nullptr));
  TRY_IN_CAPTURE(stream, global, cudaStreamBeginCapture(stream, global));
  TRY_IN_CAPTURE(stream, global, cudaGraphLaunch(ready, stream));
  TRY_IN_CAPTURE(stream, global,
                 cudaStreamAddCallback(
                     stream, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  TRY(cudaDeviceSynchronize());
}

#undef TRY_IN_CAPTURE

GROUP(graph_captures) {
  cudaStream_t stream = new_stream(), other = new_stream();
  cudaEvent_t fork = new_event(), join = new_event();
  cudaGraph_t graph = nullptr;
  float milliseconds = 0;
  constexpr auto global = cudaStreamCaptureModeGlobal;
  TRY(cudaStreamBeginCapture(nullptr, global));
  TRY(cudaStreamEndCapture(stream, &graph));

  for (const bool joins : {true, false}) {
    TRY(cudaStreamBeginCapture(stream, global));
    SHOW(capture_status(nullptr));
    TRY(launch_in(stream));
    TRY(cudaEventRecord(fork, stream));
    TRY(cudaStreamWaitEvent(other, fork, 0));
    SHOW(capture_status(other));
    TRY(launch_in(other));
    TRY(launch_in(stream));
    TRY(cudaEventRecord(join, other));
    if (joins) TRY(cudaStreamWaitEvent(stream, join, 0));
    TRY(launch_in(stream));
    TRY(cudaStreamEndCapture(stream, &graph));
    SHOW(capture_status(stream) + capture_status(other));
    if (joins) SHOW(10 * count_nodes(graph) + count_edges(graph));
    if (joins) TRY(cudaEventSynchronize(fork));
    if (joins) TRY(cudaEventElapsedTime(&milliseconds, fork, join));
    if (joins) TRY(cudaStreamWaitEvent(other, fork, 0));
  }

  TRY(cudaStreamBeginCapture(stream, global));
  TRY(cudaEventRecord(fork, stream));
  TRY(cudaEventSynchronize(fork));
  TRY(launch_in(stream));
  TRY(cudaStreamEndCapture(stream, &graph));

  TRY(cudaStreamBeginCapture(stream, global));
  TRY(cudaEventRecord(fork, stream));
  TRY(cudaStreamWaitEvent(other, fork, 0));
  TRY(cudaStreamEndCapture(other, &graph));
  SHOW(capture_status(stream));
  TRY(cudaStreamEndCapture(stream, &graph));

  TRY(cudaStreamBeginCapture(cudaStreamPerThread, global));
  TRY(launch_in(cudaStreamPerThread));
  TRY(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  SHOW(count_nodes(graph));
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  TRY(cudaThreadExchangeStreamCaptureMode(&mode));
  SHOW(mode);
}

GROUP(graph_nodes) {
  cudaGraph_t graph = nullptr, other = nullptr;
  cudaGraphNode_t set = nullptr, kernel = nullptr, copy = nullptr, call = nullptr, node = nullptr,
                  stranger = nullptr;
  char* const device = device_bytes();
  auto* const pinned = reinterpret_cast<unsigned*>(pinned_bytes());
  int calls = 0;
  TRY(cudaGraphCreate(&graph, 1));
  TRY(cudaGraphCreate(&graph, 0));
  TRY(cudaGraphCreate(&other, 0));
  TRY(cudaGraphAddEmptyNode(&stranger, other, nullptr, 0));
  TRY(cudaGraphAddEmptyNode(&node, nullptr, nullptr, 0));
  TRY(cudaGraphAddEmptyNode(&node, graph, nullptr, 1));
  TRY(cudaGraphAddEmptyNode(&node, graph, &stranger, 1));

  cudaMemsetParams fill{device, 0, 0x01020304, 3, 4, 1};
  TRY(cudaGraphAddMemsetNode(&set, graph, nullptr, 0, &fill));
  fill.elementSize = 4;
  TRY(cudaGraphAddMemsetNode(&set, graph, nullptr, 0, &fill));
  cudaKernelNodeParams launch{const_cast<void*>(plain_kernel), 1, 5000, 0, nullptr, nullptr};
  TRY(cudaGraphAddKernelNode(&kernel, graph, &set, 1, &launch));
  launch.blockDim = 32;
  TRY(cudaGraphAddKernelNode(&kernel, graph, &set, 1, &launch));
  TRY(cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, pinned, nullptr, 16,
                               cudaMemcpyDeviceToHost));
  TRY(cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, pinned, device, 16,
                               cudaMemcpyDeviceToHost));
  TRY(add_edge(graph, kernel, copy));
  TRY(add_edge(graph, kernel, copy));
  TRY(add_edge(graph, kernel, kernel));
  const cudaHostNodeParams function{note_call, &calls};
  TRY(cudaGraphAddHostNode(&call, graph, &copy, 1, &function));
  TRY(cudaGraphAddMemcpyNodeToSymbol(&node, graph, &call, 1, variable, device, 16, 0,
                                     cudaMemcpyDeviceToDevice));
  TRY(cudaGraphAddMemcpyNodeFromSymbol(&node, graph, &node, 1, pinned + 8, variable, 16, 0,
                                       cudaMemcpyDeviceToHost));
  TRY(cudaGraphAddChildGraphNode(&node, graph, &call, 1, other));
  SHOW(type_of(node));
  cudaEvent_t event = new_event();
  TRY(cudaGraphAddEventRecordNode(&node, graph, &call, 1, event));
  SHOW(type_of(node));
  SHOW(1000 * type_of(set) + 100 * type_of(kernel) + 10 * type_of(copy) + type_of(call));
  SHOW(100 * count_nodes(graph) + count_edges(graph));
  std::array<cudaGraphNode_t, 3> roots{};
  std::size_t count = roots.size();
  TRY(cudaGraphGetRootNodes(graph, roots.data(), &count));
  SHOW(count == 1 && roots[0] == set && roots[1] == nullptr);
  TRY(cudaGraphKernelNodeGetParams(set, &launch));
  launch = {};
  TRY(cudaGraphKernelNodeGetParams(kernel, &launch));
  SHOW(launch.blockDim.x);
  TRY(cudaGraphKernelNodeSetParams(kernel, &launch));

  cudaGraphExec_t ready = nullptr;
  cudaGraphExecUpdateResultInfo outcome{};
  TRY(cudaGraphInstantiate(&ready, nullptr, 0));
  TRY(cudaGraphInstantiateWithFlags(&ready, graph, 0));
  TRY(cudaGraphUpload(ready, nullptr));
  TRY(cudaGraphLaunch(nullptr, nullptr));
  TRY(cudaGraphLaunch(ready, nullptr));
  TRY(cudaGraphLaunch(ready, new_stream()));
  TRY(cudaDeviceSynchronize());
  TRY(cudaEventQuery(event));
  SHOW(calls);
  SHOW(pinned[3] == fill.value && pinned[11] == fill.value);
  TRY(cudaGraphExecKernelNodeSetParams(ready, kernel, &launch));
  TRY(cudaGraphExecKernelNodeSetParams(ready, set, &launch));
  TRY(cudaGraphExecUpdate(ready, other, &outcome));
  SHOW(outcome.result);
  TRY(cudaGraphDestroy(other));
  TRY(cudaGraphClone(&other, graph));
  TRY(cudaGraphExecUpdate(ready, other, &outcome));
  SHOW(outcome.result);
  TRY(add_edge(graph, call, set));
  cudaGraphExec_t ring = nullptr;
  TRY(cudaGraphInstantiate(&ring, graph, 0));
  TRY(cudaGraphDestroy(graph));
  TRY(cudaGraphDestroy(nullptr));
  TRY(cudaGraphExecDestroy(ready));
  TRY(cudaGraphExecDestroy(nullptr));
}

GROUP(graph_waits_and_memory) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  cudaGraphNode_t wait = nullptr, made = nullptr, set = nullptr, freed = nullptr;
  TRY(cudaGraphCreate(&graph, 0));
  TRY(cudaGraphAddEventWaitNode(&wait, graph, nullptr, 0, new_event()));
  cudaMemAllocNodeParams wanted{};
  wanted.poolProps.allocType = cudaMemAllocationTypePinned;
  wanted.poolProps.location = {cudaMemLocationTypeDevice, 0};
  wanted.bytesize = size;
  TRY(cudaGraphAddMemAllocNode(&made, graph, &wait, 1, &wanted));
  const cudaMemsetParams fill{wanted.dptr, 0, 1, 1, size, 1};
  TRY(cudaGraphAddMemsetNode(&set, graph, &made, 1, &fill));
  TRY(cudaGraphAddMemFreeNode(&freed, graph, &set, 1, device_bytes()));
  TRY(cudaGraphAddMemFreeNode(&freed, graph, &set, 1, wanted.dptr));
  SHOW(10000 * type_of(wait) + 100 * type_of(made) + type_of(freed));
  TRY(cudaGraphInstantiate(&ready, graph, 0));
  TRY(cudaGraphLaunch(ready, nullptr));
  TRY(cudaGraphLaunch(ready, nullptr));
  TRY(cudaDeviceSynchronize());
  TRY(cudaDeviceGraphMemTrim(0));
}

}  // namespace trial
