/// @file
/// Graphs: CUDA calls that are kept, with the order between them, to be made at each launch.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <memory>

#include "runtime/timeline.hpp"

namespace sim {

/// A launch, with its own copy of the arguments.
struct KernelCall {
  cudaKernelNodeParams parameters{};  ///< Its `kernelParams` point into `arguments`.
  bool is_cooperative = false;
  std::vector<std::vector<std::byte>> arguments;
  std::vector<void*> pointers;
};

struct GraphNode {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  std::function<cudaError_t(cudaStream_t)> run{};  ///< Makes the call in that stream. May be empty.
  std::shared_ptr<const KernelCall> kernel{};
  HostStack made_at = HostStack::here();
  std::vector<std::size_t> after{};  ///< The nodes that it follows.
  cudaGraphNode_t handle = nullptr;
};

using Graph = std::vector<GraphNode>;

/// A graph that is ready to launch. Each chain of nodes runs in a stream of its own, so the checks
/// see which nodes can run at once.
struct Executable {
  Graph nodes;
  std::vector<std::size_t> order;     ///< Every node comes after those that it follows.
  std::vector<cudaStream_t> streams;  ///< For each node.
  Frontier last_launch;
};

/// From cudaStreamBeginCapture to cudaStreamEndCapture.
struct Capture {
  cudaGraph_t graph = nullptr;
  StreamNumber origin = 0;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  pthread_t thread = pthread_self();
  bool is_invalid = false;
  bool is_over = false;
};

struct Graphs {
  std::map<cudaGraph_t, Graph> graphs;
  std::map<cudaGraphExec_t, std::shared_ptr<Executable>> executables;
  std::map<cudaGraphNode_t, std::pair<cudaGraph_t, std::size_t>> nodes;
  std::vector<std::shared_ptr<Capture>> captures;  ///< That are under way.

  /// One that has never been used, so that a stale one is always noticed.
  template <typename Handle>
  static Handle new_handle() {
    return reinterpret_cast<Handle>(next_handle += 16);
  }

  cudaGraph_t add_graph() { return graphs.try_emplace(new_handle<cudaGraph_t>()).first->first; }

  /// Returns the node's index in the graph, which must exist.
  std::size_t add_node(cudaGraph_t graph, GraphNode node) {
    Graph& all = graphs.at(graph);
    node.handle = new_handle<cudaGraphNode_t>();
    nodes[node.handle] = {graph, all.size()};
    all.push_back(std::move(node));
    return all.size() - 1;
  }

  /// Null if there is no such node.
  GraphNode* node(cudaGraphNode_t handle) {
    const auto found = nodes.find(handle);
    return found == nodes.end() ? nullptr : &graphs.at(found->second.first)[found->second.second];
  }

  void remove_graph(cudaGraph_t graph) {
    for (const GraphNode& each : graphs.at(graph)) nodes.erase(each.handle);
    graphs.erase(graph);
  }

  static inline std::uintptr_t next_handle = 0x100000;
};

struct Runtime;

/// @name What the other calls do about a capture; see capture.cpp
/// @{

/// For a call that puts work into `stream`. Returns nothing if the work is to run now. Otherwise
/// it returns the call's status, and `describe` has been asked to fill in the node.
std::optional<cudaError_t> capture(Runtime& state, Timeline::Stream& stream,
                                   const std::function<cudaError_t(GraphNode&)>& describe);

/// For a call that cannot be captured, such as a wait: for one stream or, with none, for all.
cudaError_t refuse_in_capture(Runtime& state, Timeline::Stream* stream);

/// For a call such as cudaMalloc, which has no stream but which a capture's mode may forbid.
cudaError_t refuse_if_unsafe(Runtime& state);

/// These return nothing if neither the stream nor the event is part of a capture.
std::optional<cudaError_t> capture_record(Runtime& state, Timeline::Stream& stream,
                                          Timeline::Event& event);
std::optional<cudaError_t> capture_wait(Runtime& state, Timeline::Stream& stream,
                                        Timeline::Event& event);
std::optional<cudaError_t> refuse_captured_event(Runtime& state, Timeline::Event& event);
/// @}

/// @name The calls that make a node of each type, whether it is captured or added by hand
/// @{
cudaError_t describe_launch(Runtime& state, const cudaKernelNodeParams& given, bool is_cooperative,
                            GraphNode& node);
cudaError_t describe_allocation(Runtime& state, void** pointer, std::size_t size, GraphNode& node);
cudaError_t describe_free(Runtime& state, void* pointer, GraphNode& node);
cudaError_t describe_child(Runtime& state, const Graph& child, GraphNode& node);
/// @}

}  // namespace sim
