// Makes the mistake that its argument names. A comment `// NAME` marks the line to be reported.
#include <cassert>
#include <cstdio>
#include <string>

__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // overrun // freed // host-pointer
}

__global__ void insist(int value) {
  assert(value > 0);  // assertion
}

__global__ void spin(volatile int* flag) {
  while (*flag == 0) continue;  // device-loop
}

int main(int /*count*/, char** arguments) {
  const std::string mistake = arguments[1];
  int* values = nullptr;
  cudaMalloc(&values, 10 * sizeof(int));  // allocation
  cudaMemset(values, 0, 10 * sizeof(int));
  int host[10] = {};
  volatile int forever = 1;
  int* volatile nowhere = nullptr;
  cudaGraph_t graph = nullptr;

  if (mistake == "overrun") fill<<<1, 32>>>(values);
  if (mistake == "host-pointer") fill<<<1, 10>>>(host);
  if (mistake == "assertion") insist<<<1, 1>>>(0);
  if (mistake == "device-loop") spin<<<1, 1>>>(values);
  if (mistake == "unchecked") fill<<<1, 2000>>>(values);       // unchecked
  if (mistake == "device-pointer") host[0] = values[3];        // device-pointer
  if (mistake == "null") *nowhere = 1;                         // null
  if (mistake == "graph") cudaGraphCreate(&graph, 0);          // graph
  while (mistake == "host-loop" && forever != 0) forever = 1;  // host-loop
  if (mistake == "freed") {
    cudaFree(values);
    fill<<<1, 10>>>(values);
  }
  if (mistake == "handled") {
    fill<<<1, 2000>>>(values);
    if (cudaGetLastError() != cudaSuccess) fill<<<1, 10>>>(values);
  }

  const cudaError_t first = cudaDeviceSynchronize();
  const cudaError_t second = cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  std::printf("%s %s %d\n", cudaGetErrorName(first), cudaGetErrorName(second), host[0]);
  return 7;
}
