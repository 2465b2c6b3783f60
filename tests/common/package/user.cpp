#include <course/cuda_check.hpp>
#include <course/png.hpp>

int main() {
  int version = 0;
  CUDA_CHECK(cudaRuntimeGetVersion(&version));  // This call needs no GPU.
  const course::Rgba dot{255, 0, 0, 255};
  course::write_png("dot.png", &dot, 1, 1);
}
