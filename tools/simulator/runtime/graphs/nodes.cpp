// Building a graph by hand, and looking into one.
#include <algorithm>

#include "runtime/runtime.hpp"
#include "runtime/transfer.hpp"

namespace sim {
namespace {

template <typename Body>
cudaError_t graph_call(cudaGraph_t handle, Body body) {
  return api_call([&](Runtime& state) -> cudaError_t {
    const auto found = state.graphs.graphs.find(handle);
    if (found != state.graphs.graphs.end()) return body(state, found->second);
    return state.refuse(cudaErrorInvalidValue, "names a graph that does not exist",
                        "check that it was created, or that its capture has worked");
  });
}

/// The node's index, if it is in `graph`.
std::optional<std::size_t> index_in(Runtime& state, cudaGraph_t graph, cudaGraphNode_t node) {
  const auto found = state.graphs.nodes.find(node);
  if (found != state.graphs.nodes.end() && found->second.first == graph)
    return found->second.second;
  state.refuse(cudaErrorInvalidValue, "names a node that is not in the graph");
  return std::nullopt;
}

/// The first four parameters of each function that adds a node.
struct NewNode {
  cudaGraphNode_t* handle;
  cudaGraph_t graph;
  const cudaGraphNode_t* after;
  std::size_t count;
};

cudaError_t add_node(NewNode place,
                     const std::function<cudaError_t(Runtime&, GraphNode&)>& describe) {
  return graph_call(place.graph, [&](Runtime& state, Graph& graph) {
    if (place.handle == nullptr || (place.after == nullptr && place.count > 0))
      return cudaErrorInvalidValue;
    GraphNode node;
    for (std::size_t i = 0; i < place.count; ++i) {
      const std::optional<std::size_t> earlier = index_in(state, place.graph, place.after[i]);
      if (!earlier || std::ranges::count(node.after, *earlier) != 0) return cudaErrorInvalidValue;
      node.after.push_back(*earlier);
    }
    if (const cudaError_t status = describe(state, node); status != cudaSuccess) return status;
    return give(place.handle, graph[state.graphs.add_node(place.graph, std::move(node))].handle);
  });
}

cudaError_t add_call(NewNode place, cudaGraphNodeType type,
                     const std::function<cudaError_t(cudaStream_t)>& call) {
  return add_node(place, [&](Runtime&, GraphNode& node) {
    node.type = type;
    node.run = call;
    return call ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t add_transfer(NewNode place, cudaGraphNodeType type, const TransferCall& call) {
  return add_node(place, [&](Runtime& state, GraphNode& node) {
    return describe_transfer(state, type, call, node);
  });
}

/// With no `places`, it only counts.
cudaError_t give_nodes(const std::vector<cudaGraphNode_t>& nodes, cudaGraphNode_t* places,
                       std::size_t* count) {
  if (count == nullptr) return cudaErrorInvalidValue;
  for (std::size_t i = 0; places != nullptr && i < *count; ++i)
    places[i] = i < nodes.size() ? nodes[i] : nullptr;
  return give(count, places == nullptr ? nodes.size() : std::min(*count, nodes.size()));
}

cudaError_t list_nodes(cudaGraph_t handle, bool only_roots, cudaGraphNode_t* places,
                       std::size_t* count) {
  return graph_call(handle, [&](Runtime&, const Graph& graph) {
    std::vector<cudaGraphNode_t> nodes;
    for (const GraphNode& node : graph) {
      if (!only_roots || node.after.empty()) nodes.push_back(node.handle);
    }
    return give_nodes(nodes, places, count);
  });
}

template <typename Body>
cudaError_t kernel_node_call(cudaGraphNode_t handle, const void* parameters, Body body) {
  return api_call([&](Runtime& state) {
    GraphNode* const node = state.graphs.node(handle);
    return node != nullptr && node->kernel && parameters != nullptr ? body(state, *node)
                                                                    : cudaErrorInvalidValue;
  });
}

}  // namespace
}  // namespace sim

using sim::GraphNode, sim::Runtime;

#define NEW_NODE \
  cudaGraphNode_t *handle, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count

// CUDA 13 gives each edge some data, which is only for newer cards.
#if CUDART_VERSION >= 13000
#define EDGE_DATA(qualifier) qualifier cudaGraphEdgeData *,  // NOLINT(bugprone-macro-parentheses)
#else
#define EDGE_DATA(qualifier)
#endif

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return sim::api_call([&](Runtime& state) {
    return graph == nullptr || flags != 0 ? cudaErrorInvalidValue
                                          : sim::give(graph, state.graphs.add_graph());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return sim::graph_call(graph, [&](Runtime& state, sim::Graph&) {
    const auto fills_it = [&](const auto& capture) { return capture->graph == graph; };
    if (std::ranges::any_of(state.graphs.captures, fills_it)) return cudaErrorIllegalState;
    state.graphs.remove_graph(graph);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
  return sim::graph_call(original, [&](Runtime& state, const sim::Graph& nodes) {
    if (clone == nullptr) return cudaErrorInvalidValue;
    cudaGraph_t made = state.graphs.add_graph();
    for (const GraphNode& node : nodes) state.graphs.add_node(made, node);
    return sim::give(clone, made);
  });
}

cudaError_t cudaGraphAddEmptyNode(NEW_NODE) {
  return sim::add_node({handle, graph, after, count},
                       [](Runtime&, GraphNode&) { return cudaSuccess; });
}

cudaError_t cudaGraphAddKernelNode(NEW_NODE, const cudaKernelNodeParams* launch) {
  return sim::add_node({handle, graph, after, count}, [&](Runtime& state, GraphNode& node) {
    return launch == nullptr ? cudaErrorInvalidValue : describe_launch(state, *launch, false, node);
  });
}

cudaError_t cudaGraphAddMemcpyNode(NEW_NODE, const cudaMemcpy3DParms* copy) {
  return sim::add_transfer({handle, graph, after, count}, cudaGraphNodeTypeMemcpy,
                           sim::box_copy(copy));
}

cudaError_t cudaGraphAddMemcpyNode1D(NEW_NODE, void* to, const void* from, size_t size,
                                     cudaMemcpyKind kind) {
  return sim::add_transfer({handle, graph, after, count}, cudaGraphNodeTypeMemcpy,
                           sim::plain_copy({to, size}, {from, size}, {size}, kind));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(NEW_NODE, const void* symbol, const void* from,
                                           size_t size, size_t offset, cudaMemcpyKind kind) {
  return sim::add_transfer(
      {handle, graph, after, count}, cudaGraphNodeTypeMemcpy,
      sim::symbol_copy({symbol, offset, cudaMemcpyHostToDevice}, from, size, kind));
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(NEW_NODE, void* to, const void* symbol, size_t size,
                                             size_t offset, cudaMemcpyKind kind) {
  return sim::add_transfer(
      {handle, graph, after, count}, cudaGraphNodeTypeMemcpy,
      sim::symbol_copy({symbol, offset, cudaMemcpyDeviceToHost}, to, size, kind));
}

cudaError_t cudaGraphAddMemsetNode(NEW_NODE, const cudaMemsetParams* given) {
  const cudaMemsetParams set = given != nullptr ? *given : cudaMemsetParams{};
  return sim::add_transfer(
      {handle, graph, after, count}, cudaGraphNodeTypeMemset,
      [=](Runtime& state, sim::Queueing queueing) {
        if (set.elementSize != 1 && set.elementSize != 2 && set.elementSize != 4) {
          return state.refuse(cudaErrorInvalidValue, "has an elementSize that is not 1, 2 or 4");
        }
        if (set.width > SIZE_MAX / set.elementSize) return cudaErrorInvalidValue;
        const std::size_t width = set.width * set.elementSize;
        return set_bytes(state, {set.dst, set.height == 1 ? width : set.pitch},
                         {set.value, set.elementSize}, {width, set.height}, queueing);
      });
}

cudaError_t cudaGraphAddHostNode(NEW_NODE, const cudaHostNodeParams* given) {
  if (given == nullptr || given->fn == nullptr)
    return sim::add_call({handle, graph, after, count}, cudaGraphNodeTypeHost, {});
  return sim::add_call({handle, graph, after, count}, cudaGraphNodeTypeHost,
                       [call = *given](cudaStream_t stream) {
                         return cudaLaunchHostFunc(stream, call.fn, call.userData);
                       });
}

cudaError_t cudaGraphAddEventRecordNode(NEW_NODE, cudaEvent_t event) {
  return sim::add_call({handle, graph, after, count}, cudaGraphNodeTypeEventRecord,
                       [=](cudaStream_t stream) { return cudaEventRecord(event, stream); });
}

cudaError_t cudaGraphAddEventWaitNode(NEW_NODE, cudaEvent_t event) {
  return sim::add_call({handle, graph, after, count}, cudaGraphNodeTypeWaitEvent,
                       [=](cudaStream_t stream) { return cudaStreamWaitEvent(stream, event, 0); });
}

cudaError_t cudaGraphAddChildGraphNode(NEW_NODE, cudaGraph_t child) {
  return sim::add_node({handle, graph, after, count}, [&](Runtime& state, GraphNode& node) {
    if (child == graph || !state.graphs.graphs.contains(child)) return cudaErrorInvalidValue;
    return describe_child(state, state.graphs.graphs.at(child), node);
  });
}

cudaError_t cudaGraphAddMemAllocNode(NEW_NODE, cudaMemAllocNodeParams* wanted) {
  return sim::add_node({handle, graph, after, count}, [&](Runtime& state, GraphNode& node) {
    return wanted == nullptr ? cudaErrorInvalidValue
                             : describe_allocation(state, &wanted->dptr, wanted->bytesize, node);
  });
}

cudaError_t cudaGraphAddMemFreeNode(NEW_NODE, void* pointer) {
  return sim::add_node({handle, graph, after, count}, [&](Runtime& state, GraphNode& node) {
    return describe_free(state, pointer, node);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, EDGE_DATA(const) size_t count) {
  return sim::graph_call(graph, [&](Runtime& state, sim::Graph& nodes) {
    if (count > 0 && (from == nullptr || to == nullptr)) return cudaErrorInvalidValue;
    for (std::size_t i = 0; i < count; ++i) {
      const auto earlier = sim::index_in(state, graph, from[i]),
                 later = sim::index_in(state, graph, to[i]);
      if (!earlier || !later || *earlier == *later ||
          std::ranges::count(nodes[*later].after, *earlier) != 0)
        return cudaErrorInvalidValue;
      nodes[*later].after.push_back(*earlier);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return sim::list_nodes(graph, false, nodes, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return sim::list_nodes(graph, true, nodes, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              EDGE_DATA() size_t* count) {
  return sim::graph_call(graph, [&](Runtime&, const sim::Graph& nodes) {
    if (count == nullptr || (from == nullptr) != (to == nullptr)) return cudaErrorInvalidValue;
    std::vector<cudaGraphNode_t> starts, ends;
    for (const GraphNode& node : nodes) {
      for (const std::size_t earlier : node.after) {
        starts.push_back(nodes[earlier].handle);
        ends.push_back(node.handle);
      }
    }
    std::size_t room = *count;
    sim::give_nodes(starts, from, &room);
    return sim::give_nodes(ends, to, count);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t handle, cudaGraphNodeType* type) {
  return sim::api_call([&](Runtime& state) {
    const GraphNode* const node = state.graphs.node(handle);
    return node == nullptr ? cudaErrorInvalidValue : sim::give(type, node->type);
  });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t handle, cudaKernelNodeParams* launch) {
  return sim::kernel_node_call(handle, launch, [&](Runtime&, const GraphNode& node) {
    return sim::give(launch, node.kernel->parameters);
  });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t handle,
                                         const cudaKernelNodeParams* launch) {
  return sim::kernel_node_call(handle, launch, [&](Runtime& state, GraphNode& node) {
    return describe_launch(state, *launch, node.kernel->is_cooperative, node);
  });
}

#undef NEW_NODE
#undef EDGE_DATA
