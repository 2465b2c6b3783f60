// Mistakes with graphs, textures and surfaces. Their mended forms are the tests of those features.
#include <course/event.hpp>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

__global__ void set_all(int* values, int value) { values[threadIdx.x] = value; }  // FAULT

__global__ void add_to(int* sums, const int* values) {
  sums[threadIdx.x] += values[threadIdx.x];  // FAULT
}

cudaGraphExec_t instantiated(cudaGraph_t graph) {
  cudaGraphExec_t ready = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&ready, graph, 0));
  CUDA_CHECK(cudaGraphDestroy(graph));
  return ready;
}

template <typename Calls>
cudaGraphExec_t captured(const Stream& stream, Calls calls) {
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal));
  calls();
  CUDA_CHECK(cudaStreamEndCapture(stream.get(), &graph));
  return instantiated(graph);
}

/// 8 by 4 integers, with a texture and a surface on them.
struct Picture {
  Picture() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc resource{};
    CUDA_CHECK(
        cudaMallocArray(&resource.res.array.array, &format, 8, 4, cudaArraySurfaceLoadStore));
    array = resource.res.array.array;
    const cudaTextureDesc sampling{};
    CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    CUDA_CHECK(cudaCreateSurfaceObject(&surface, &resource));
  }
  Picture(const Picture&) = delete;
  ~Picture() {
    cudaDestroyTextureObject(texture);
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(array);
  }

  cudaArray_t array = nullptr;
  cudaTextureObject_t texture = 0;
  cudaSurfaceObject_t surface = 0;
};

__global__ void paint(cudaSurfaceObject_t surface, int bytes_per_element) {
  const int x = threadIdx.x, y = threadIdx.y;
  surf2Dwrite(8 * y + x, surface, bytes_per_element * x, y);  // FAULT
}

__global__ void look(cudaTextureObject_t texture, int* values) {
  values[8 * threadIdx.y + threadIdx.x] = tex2D<int>(texture, threadIdx.x, threadIdx.y);  // FAULT
}

bool shows_indices(cudaTextureObject_t texture) {
  Ints values = zeros(32);
  look<<<1, dim3(8, 4)>>>(texture, values.data());
  return holds(values, [](int i) { return i; });
}

}  // namespace

// A graph that is built by hand lacks the edge from the kernel that writes to the one that reads.
MISTAKE(graph_lacks_an_edge, "global-race") {
  Ints values = zeros(8), sums = zeros(8);
  int *values_start = values.data(), *sums_start = sums.data(), value = 2;
  void* set_arguments[] = {&values_start, &value};
  void* add_arguments[] = {&sums_start, &values_start};
  const cudaKernelNodeParams set{reinterpret_cast<void*>(set_all), 1, 8, 0, set_arguments, nullptr};
  const cudaKernelNodeParams add{reinterpret_cast<void*>(add_to), 1, 8, 0, add_arguments, nullptr};
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t first = nullptr, second = nullptr;
  CUDA_CHECK(cudaGraphCreate(&graph, 0));
  CUDA_CHECK(cudaGraphAddKernelNode(&first, graph, nullptr, 0, &set));
  CUDA_CHECK(cudaGraphAddKernelNode(&second, graph, &first, fixed ? 1 : 0, &add));
  cudaGraphExec_t ready = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&ready, graph, 0));
  value = 5;  // The node has its own copy, until it is set anew.
  CUDA_CHECK(cudaGraphLaunch(ready, nullptr));
  CUDA_CHECK(cudaGraphExecKernelNodeSetParams(ready, first, &set));
  CUDA_CHECK(cudaGraphLaunch(ready, nullptr));
  CUDA_CHECK(cudaGraphExecDestroy(ready));
  CUDA_CHECK(cudaGraphDestroy(graph));
  return all_are(sums, 7);
}

// Two captured branches use one buffer.
MISTAKE(captured_branches_share_a_buffer, "global-race") {
  Ints left = zeros(8), right = zeros(8), sums = zeros(8);
  const Stream stream, side;
  const course::Event fork, join;
  cudaGraphExec_t ready = captured(stream, [&] {
    CUDA_CHECK(cudaEventRecord(fork.get(), stream.get()));
    CUDA_CHECK(cudaStreamWaitEvent(side.get(), fork.get()));
    set_all<<<1, 8, 0, stream.get()>>>(left.data(), 1);
    set_all<<<1, 8, 0, side.get()>>>(fixed ? right.data() : left.data(), 10);
    CUDA_CHECK(cudaEventRecord(join.get(), side.get()));
    CUDA_CHECK(cudaStreamWaitEvent(stream.get(), join.get()));
    add_to<<<1, 8, 0, stream.get()>>>(sums.data(), left.data());
    add_to<<<1, 8, 0, stream.get()>>>(sums.data(), right.data());
  });
  // Launches of one graph follow each other, even in different streams.
  for (const Stream* each : {&stream, &side, &stream})
    CUDA_CHECK(cudaGraphLaunch(ready, each->get()));
  CUDA_CHECK(cudaGraphExecDestroy(ready));
  return all_are(sums, 33);
}

// The host reads what a graph copies back, without a wait. The graph has a buffer of its own.
MISTAKE(graph_not_waited_for, "missing-host-sync") {
  PinnedBuffer<int> host(8);
  const Stream stream;
  cudaGraphExec_t ready = captured(stream, [&] {
    int* values = nullptr;
    CUDA_CHECK(cudaMallocAsync(&values, 32, stream.get()));
    set_all<<<1, 8, 0, stream.get()>>>(values, 4);
    CUDA_CHECK(cudaMemcpyAsync(host.data(), values, 32, cudaMemcpyDeviceToHost, stream.get()));
    CUDA_CHECK(cudaFreeAsync(values, stream.get()));
  });
  CUDA_CHECK(cudaGraphLaunch(ready, stream.get()));
  if (fixed) CUDA_CHECK(cudaStreamSynchronize(stream.get()));
  const int last = host.data()[7];  // FAULT
  CUDA_CHECK(cudaGraphExecDestroy(ready));
  return last == 4;
}

// A graph allocates a buffer in each launch, and the host frees it, too early. An external event
// tells the host how far the graph has come.
MISTAKE(graphs_buffer_used_after_free, "use-after-free") {
  Ints sums = zeros(8);
  const Stream stream;
  const course::Event done;
  int* values = nullptr;
  cudaGraphExec_t ready = captured(stream, [&] {
    CUDA_CHECK(cudaMallocAsync(&values, 32, stream.get()));
    set_all<<<1, 8, 0, stream.get()>>>(values, 4);
    CUDA_CHECK(cudaEventRecordWithFlags(done.get(), stream.get(), cudaEventRecordExternal));
  });
  for (int round = 0; round < 2; ++round) {
    CUDA_CHECK(cudaGraphLaunch(ready, stream.get()));
    CUDA_CHECK(cudaEventSynchronize(done.get()));
    if (!fixed) CUDA_CHECK(cudaFreeAsync(values, stream.get()));
    add_to<<<1, 8, 0, stream.get()>>>(sums.data(), values);
    if (fixed) CUDA_CHECK(cudaFreeAsync(values, stream.get()));
  }
  CUDA_CHECK(cudaGraphExecDestroy(ready));
  return all_are(sums, 8);
}

// The host waits inside a capture.
MISTAKE(wait_inside_capture, "bad-api-call") {
  Ints values = zeros(8);
  const Stream stream;
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal));
  set_all<<<1, 8, 0, stream.get()>>>(values.data(), 4);
  if (!fixed) cudaStreamSynchronize(stream.get());  // FAULT
  if (cudaStreamEndCapture(stream.get(), &graph) != cudaSuccess) return false;
  cudaGraphExec_t ready = instantiated(graph);
  const bool has_not_run = all_are(values, 0);
  CUDA_CHECK(cudaGraphLaunch(ready, stream.get()));
  CUDA_CHECK(cudaGraphExecDestroy(ready));
  return has_not_run && all_are(values, 4);
}

// A surface's x is given in elements.
MISTAKE(surface_x_not_in_bytes, "misaligned") {
  const Picture picture;
  paint<<<1, dim3(8, 4)>>>(picture.surface, fixed ? sizeof(int) : 1);
  return shows_indices(picture.texture);
}

// There are more threads than rows.
MISTAKE(surface_overrun, "out-of-bounds") {
  const Picture picture;
  paint<<<1, dim3(8, fixed ? 4 : 5)>>>(picture.surface, sizeof(int));
  return shows_indices(picture.texture);
}

// The width of the copy to the array is given in elements, so most of it stays unwritten.
MISTAKE(texture_partly_unwritten, "uninitialized") {
  const Picture picture;
  const Ints values = counting(32);
  CUDA_CHECK(cudaMemcpy2DToArray(picture.array, 0, 0, values.data(), 32, fixed ? 32 : 8, 4,
                                 cudaMemcpyDeviceToDevice));
  return shows_indices(picture.texture);
}

// The texture is used after it was destroyed.
MISTAKE(texture_destroyed, "bad-pointer") {
  const Picture picture;
  paint<<<1, dim3(8, 4)>>>(picture.surface, sizeof(int));
  if (!fixed) CUDA_CHECK(cudaDestroyTextureObject(picture.texture));
  return shows_indices(picture.texture);
}

// One stream writes the surface while another reads the texture.
MISTAKE(texture_read_while_written, "global-race") {
  const Picture picture;
  const Stream writer, reader;
  Ints values = zeros(32);
  paint<<<1, dim3(8, 4), 0, writer.get()>>>(picture.surface, sizeof(int));
  look<<<1, dim3(8, 4), 0, fixed ? writer.get() : reader.get()>>>(picture.texture, values.data());
  return holds(values, [](int i) { return i; });
}
