// Turns a picture of red, green and blue bytes to grey.
#include "../inputs.hpp"

constexpr int width = 3840, height = 2160;

__device__ unsigned grey_of(unsigned red, unsigned green, unsigned blue) {
  return (77 * red + 150 * green + 29 * blue) >> 8;
}

__global__ void double_weights(const unsigned char* colours, unsigned char* greys) {
  const int i = (blockIdx.y * 16 + threadIdx.y) * width + blockIdx.x * 16 + threadIdx.x;
  greys[i] = 0.299 * colours[3 * i] + 0.587 * colours[3 * i + 1] + 0.114 * colours[3 * i + 2];
}

__global__ void down_columns(const unsigned char* colours, unsigned char* greys) {
  const int i = (blockIdx.y * 16 + threadIdx.x) * width + blockIdx.x * 16 + threadIdx.y;
  greys[i] = grey_of(colours[3 * i], colours[3 * i + 1], colours[3 * i + 2]);
}

__global__ void four_pixels(const uchar4* colours, uchar4* greys) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const uchar4 first = colours[3 * i], second = colours[3 * i + 1], third = colours[3 * i + 2];
  greys[i] = make_uchar4(grey_of(first.x, first.y, first.z), grey_of(first.w, second.x, second.y),
                         grey_of(second.z, second.w, third.x), grey_of(third.y, third.z, third.w));
}

int main() {
  auto *colours = uniform<unsigned char>(3 * width * height, 256),
       *greys = zeros<unsigned char>(width * height);
  const dim3 grid(width / 16, height / 16), block(16, 16);
  double_weights<<<grid, block>>>(colours, greys);
  down_columns<<<grid, block>>>(colours, greys);
  four_pixels<<<width * height / 1024, 256>>>(reinterpret_cast<uchar4*>(colours),
                                              reinterpret_cast<uchar4*>(greys));
  return finish();
}
