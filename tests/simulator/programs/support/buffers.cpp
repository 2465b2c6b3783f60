#include "support/buffers.hpp"

#include <numeric>
#include <random>

Ints zeros(int count) { return upload(std::vector<int>(count)); }

Ints counting(int count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return upload(values);
}

Ints upload(const std::vector<int>& values) {
  Ints buffer(values.size());
  buffer.copy_from(values.data());
  CUDA_CHECK(cudaStreamSynchronize(nullptr));
  return buffer;
}

std::vector<int> scattered(int count, int limit) {
  std::minstd_rand generator;
  std::vector<int> values(count);
  for (int& value : values) value = static_cast<int>(generator() % limit);
  return values;
}

std::vector<int> download(const Ints& buffer) {
  CUDA_CHECK(cudaDeviceSynchronize());
  std::vector<int> values(buffer.size());
  buffer.copy_to(values.data());
  return values;
}

int element(const Ints& buffer, int index) { return download(buffer).at(index); }

bool all_are(const Ints& buffer, int expected) {
  return holds(buffer, [&](int) { return expected; });
}
