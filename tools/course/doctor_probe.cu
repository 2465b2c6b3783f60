// The smallest program that proves a device works: `./course doctor` runs it on the simulator and
// on the GPU. It prints the device's name.

#include <cstdio>

__global__ void write_answer(int* answer) { *answer = 42; }

int main() {
  int* device_answer = nullptr;
  int answer = 0;
  cudaDeviceProp device{};
  cudaError_t status = cudaGetDeviceProperties(&device, 0);
  if (status == cudaSuccess) status = cudaMalloc(&device_answer, sizeof answer);
  if (status == cudaSuccess) {
    write_answer<<<1, 1>>>(device_answer);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) {
    status = cudaMemcpy(&answer, device_answer, sizeof answer, cudaMemcpyDeviceToHost);
  }
  cudaFree(device_answer);

  if (answer != 42) {
    std::fprintf(stderr, "%s\n",
                 status == cudaSuccess ? "wrong answer" : cudaGetErrorString(status));
    return 1;
  }
  std::printf("%s\n", device.name);
}
