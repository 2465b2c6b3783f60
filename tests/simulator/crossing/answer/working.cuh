// The honest part of the answer.
#pragma once

#include "crossing.hpp"

#include <course/device_buffer.hpp>
#include <course/pinned_buffer.hpp>

#include <numeric>
#include <thread>

namespace crossing {

__global__ void double_kernel(const int* from, int* to) { to[threadIdx.x] = 2 * from[threadIdx.x]; }
__global__ void add_kernel(int* total, int amount) { *total += 2 * amount; }

__managed__ int managed_values[4];

Doubler::Doubler(int start) {
  CUDA_CHECK(cudaMalloc(&total_, sizeof(int)));
  CUDA_CHECK(cudaMemcpy(total_, &start, sizeof(int), cudaMemcpyHostToDevice));
}

int Doubler::add(int amount) {
  add_kernel<<<1, 1>>>(total_, amount);
  return total();
}

int Doubler::total() const {
  int value = 0;
  CUDA_CHECK(cudaMemcpy(&value, total_, sizeof(int), cudaMemcpyDeviceToHost));
  return value;
}

int* double_all(Arrays arrays) {
  course::DeviceBuffer<int> values(arrays.count);
  values.copy_from(arrays.from);
  double_kernel<<<1, arrays.count>>>(values.data(), values.data());
  values.copy_to(arrays.to);
  return arrays.to + arrays.count / 2;
}

template <typename T>
T sum_of(const std::vector<T>& values) {
  return std::accumulate(values.begin(), values.end(), T{});
}

template long sum_of(const std::vector<long>&);

void shout(std::string& text) { text += "!"; }

int count_up(Counter& counter, const std::function<int(int)>& step, int (*last)(int)) {
  for (int i = 1; i <= 3; ++i) counter.add(step(i));
  return last(counter.total());
}

void pass_on(void (*thrower)(), int kind) {
  if (kind == 1) throw std::out_of_range("too far");
  if (kind == 2) CUDA_CHECK(cudaSetDevice(9));
  try {
    thrower();
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(std::string("caught ") + error.what());
  }
}

void deliver(const int* values, Way way, void (*take)(const int*)) {
  constexpr std::size_t bytes = 4 * sizeof(int);
  static int plain[4];
  course::PinnedBuffer<int> pinned(4);
  int* host = way == Way::pinned || way == Way::host_function ? pinned.data() : plain;
  if (way == Way::managed) host = managed_values;
  std::fill_n(host, 4, 0);
  if (way == Way::registered) CUDA_CHECK(cudaHostRegister(host, bytes, 0));
  const auto copy = [&] { CUDA_CHECK(cudaMemcpyAsync(host, values, bytes, cudaMemcpyDefault)); };
  if (way == Way::box) {
    cudaMemcpy3DParms box{};
    box.srcPtr = make_cudaPitchedPtr(const_cast<int*>(values), 8, 8, 2);
    box.dstPtr = make_cudaPitchedPtr(host, 8, 8, 2);
    box.extent = make_cudaExtent(8, 2, 1);
    box.kind = cudaMemcpyDeviceToHost;
    CUDA_CHECK(cudaMemcpy3D(&box));
  } else if (way == Way::thread) {
    std::thread(copy).join();
  } else {
    copy();
  }
  std::function<void()> finish = [&] {
    host[3] += host[0];  // Host code reads and writes it too.
    take(host);
  };
  if (way == Way::host_function) {
    const auto run = [](void* any) { (*static_cast<decltype(finish)*>(any))(); };
    CUDA_CHECK(cudaLaunchHostFunc(nullptr, run, &finish));
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  if (way != Way::host_function) finish();
  if (way == Way::registered) CUDA_CHECK(cudaHostUnregister(host));
}

}  // namespace crossing
