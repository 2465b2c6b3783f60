// Replaces each pixel of a padded image with the median of its 3 by 3 window.
#include "../inputs.hpp"

using Pixel = unsigned char;
constexpr int width = 1920, height = 768, pitch = width + 2;

__device__ int pixel_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int pixel_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

__device__ void load_window(const Pixel* image, int* window) {
  const Pixel* corner = image + pixel_y() * pitch + pixel_x();
  for (int i = 0; i < 9; ++i) window[i] = corner[i / 3 * pitch + i % 3];
}

__device__ int middle_of(int a, int b, int c) { return max(min(a, b), min(max(a, b), c)); }

__global__ void insertion_sort(const Pixel* image, Pixel* filtered) {
  int window[9];
  load_window(image, window);
  for (int i = 1; i < 9; ++i) {
    const int value = window[i];
    int place = i;
    for (; place > 0 && window[place - 1] > value; --place) window[place] = window[place - 1];
    window[place] = value;
  }
  filtered[pixel_y() * width + pixel_x()] = window[4];
}

__global__ void count_ranks(const Pixel* image, Pixel* filtered) {
  int window[9], median = 0;
  load_window(image, window);
  for (int i = 0; i < 9; ++i) {
    int smaller = 0;
    for (int j = 0; j < 9; ++j) smaller += window[j] < window[i];
    if (smaller <= 4) median = max(median, window[i]);
  }
  filtered[pixel_y() * width + pixel_x()] = median;
}

__global__ void minima_and_maxima(const Pixel* image, Pixel* filtered) {
  int window[9], middles[3], largest_low = 0, smallest_high = 255;
  load_window(image, window);
  for (int row = 0; row < 3; ++row) {
    const int a = window[3 * row], b = window[3 * row + 1], c = window[3 * row + 2];
    largest_low = max(largest_low, min(a, min(b, c)));
    smallest_high = min(smallest_high, max(a, max(b, c)));
    middles[row] = middle_of(a, b, c);
  }
  filtered[pixel_y() * width + pixel_x()] =
      middle_of(largest_low, middle_of(middles[0], middles[1], middles[2]), smallest_high);
}

int main() {
  Pixel *image = uniform<Pixel>(pitch * (height + 2), 256),
        *filtered = zeros<Pixel>(width * height);
  const dim3 block(32, 8), grid(width / 32, height / 8);
  insertion_sort<<<grid, block>>>(image, filtered);
  count_ranks<<<grid, block>>>(image, filtered);
  minima_and_maxima<<<grid, block>>>(image, filtered);
  return finish();
}
