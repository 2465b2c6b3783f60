// A one-dimensional grid-stride loop, with the view in constant memory and its own mapping.

#include "colour.cuh"
#include "escape_count.cuh"

#include <course/cuda_error.hpp>

__constant__ julia::View settings;

__global__ void draw(course::Rgba* out) {
  const int w = settings.width;
  const int h = settings.height;
  const float half = min(w, h) / 2.0f;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < w * h; i += gridDim.x * blockDim.x) {
    const julia::Complex z{settings.scale * (w / 2.0f - i % w) / half + settings.centre.re,
                           settings.scale * (h / 2.0f - i / w) / half + settings.centre.im};
    out[i] = julia::colour(julia::escape_count(z, settings.c, settings.iterations));
  }
}

void julia::render(const View& view, Rgba* device_image) {
  cudaError_t status = cudaMemcpyToSymbol(settings, &view, sizeof view);
  if (status == cudaSuccess) {
    draw<<<13, 192>>>(device_image);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) throw course::CudaError(status, "draw", __FILE__, __LINE__);
}
