// Does what its argument names, for the tests of a report's wording and of what follows it.
// A comment `// NAME` marks the line to be reported.
#include <cassert>
#include <cstdio>
#include <cstring>

__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // overrun
}

__global__ void insist(int value) {
  assert(value > 0);  // assertion
}

__global__ void chatter() {
  printf("%100d\n", threadIdx.x);  // flood
}

struct LastWords {
  int* values = nullptr;
  ~LastWords() {
    if (values != nullptr) fill<<<1, 2000>>>(values);  // late
  }
} last_words;

int main(int /*count*/, char** arguments) {
  const auto is = [&](const char* name) { return std::strcmp(arguments[1], name) == 0; };
  int* values = nullptr;
  cudaMalloc(&values, 10 * sizeof(int));  // allocation
  cudaMemset(values, 0, 10 * sizeof(int));
  int host[10] = {};
  volatile int forever = 1;
  int* volatile nowhere = nullptr;
  cudaGraph_t graph = nullptr;
  void* huge = nullptr;

  if (is("overrun")) fill<<<1, 32>>>(values);
  if (is("assertion")) insist<<<1, 1>>>(0);
  if (is("flood")) chatter<<<100000, 256>>>();
  if (is("unchecked")) fill<<<1, 2000>>>(values);         // unchecked
  if (is("huge")) cudaMalloc(&huge, size_t{1} << 40);     // huge
  if (is("null")) *nowhere = 1;                           // null
  if (is("graph")) cudaGraphDebugDotPrint(graph, "", 0);  // graph
  const bool loops = is("host-loop");
  while (loops && forever != 0) forever = 1;  // host-loop
  if (is("late")) cudaMalloc(&last_words.values, 10 * sizeof(int));
  if (is("nothing")) fill<<<1, 10>>>(values);

  const cudaError_t first = cudaDeviceSynchronize();
  const cudaError_t second = cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  std::printf("%s %s %d\n", cudaGetErrorName(first), cudaGetErrorName(second), host[0]);
  cudaFree(values);
  return 7;
}
