#include "device_variables.hpp"

#include <course/device_buffer.hpp>

#define SHELVES 6

static __device__ int money = 100, items[SHELVES]{2, 3, 5, 7, 11, 13};

static __global__ void sale(int shelf, int price) {
  if (threadIdx.x == shelf) --items[threadIdx.x];
  if (threadIdx.x == SHELVES) atomicAdd(&money, price);
}

static __global__ void gather(device_variables::Shop* shop) {
  if (blockIdx.x == 0) shop->cash = money;
  shop->stock[blockIdx.x] = items[blockIdx.x];
}

void device_variables::sell(int shelf, int price) {
  sale<<<1, 32>>>(shelf, price);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

device_variables::Shop device_variables::read_shop() {
  course::DeviceBuffer<Shop> gathered(1);
  gather<<<SHELVES, 1>>>(gathered.data());
  Shop shop;
  gathered.copy_to(&shop);
  return shop;
}
