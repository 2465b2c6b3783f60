// The raw API, four events, and a catch block in place of destructors.

#include "julia.hpp"

#include <course/cuda_check.hpp>

julia::Timings julia::time_render(Renderer renderer, const View& view, Rgba* host_image) {
  const size_t bytes = sizeof(Rgba) * view.width * view.height;
  Rgba* pixels = nullptr;
  cudaEvent_t marks[4] = {};
  const auto release = [&] {
    for (cudaEvent_t mark : marks) {
      if (mark != nullptr) cudaEventDestroy(mark);
    }
    cudaFree(pixels);
  };

  Timings result{};
  try {
    CUDA_CHECK(cudaMalloc(&pixels, bytes));
    for (cudaEvent_t& mark : marks) CUDA_CHECK(cudaEventCreate(&mark));
    CUDA_CHECK(cudaEventRecord(marks[0], 0));
    renderer(view, pixels);
    CUDA_CHECK(cudaEventRecord(marks[1], 0));
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaEventRecord(marks[2], 0));
    CUDA_CHECK(cudaMemcpyAsync(host_image, pixels, bytes, cudaMemcpyDeviceToHost, 0));
    CUDA_CHECK(cudaEventRecord(marks[3], 0));
    CUDA_CHECK(cudaStreamSynchronize(0));
    CUDA_CHECK(cudaEventElapsedTime(&result.kernel_ms, marks[0], marks[1]));
    CUDA_CHECK(cudaEventElapsedTime(&result.copy_ms, marks[2], marks[3]));
  } catch (...) {
    release();
    throw;
  }
  release();
  return result;
}
