// Counts the places where a pattern occurs in a text of four letters.
#include "../inputs.hpp"

constexpr int n = 1 << 22, length = 8, chunk = 256;

__global__ void compare_all(const char* text, const char* pattern, int* count) {
  const int start = blockIdx.x * blockDim.x + threadIdx.x;
  int differences = 0;
  for (int i = 0; i < length; ++i) differences += text[start + i] != pattern[i];
  if (differences == 0) atomicAdd(count, 1);
}

__global__ void stop_at_mismatch(const char* text, const char* pattern, int* count) {
  const int start = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = 0; i < length; ++i)
    if (text[start + i] != pattern[i]) return;
  atomicAdd(count, 1);
}

// Two bits hold a letter, so the last eight letters fit in 16 bits.
__global__ void rolling_window(const char* text, const char* pattern, int* count) {
  const char* own = text + (blockIdx.x * blockDim.x + threadIdx.x) * chunk;
  unsigned wanted = 0, window = 0;
  for (int i = 0; i < length; ++i) wanted = wanted * 4 + pattern[i];
  for (int i = 0; i < chunk + length - 1; ++i) {
    window = (window * 4 + own[i]) & 0xffff;
    if (i >= length - 1 && window == wanted) atomicAdd(count, 1);
  }
}

int main() {
  char *text = uniform<char>(n + length - 1, 4), *pattern = uniform<char>(length, 4);
  compare_all<<<n / 256, 256>>>(text, pattern, zeros<int>(1));
  stop_at_mismatch<<<n / 256, 256>>>(text, pattern, zeros<int>(1));
  rolling_window<<<n / chunk / 128, 128>>>(text, pattern, zeros<int>(1));
  return finish();
}
