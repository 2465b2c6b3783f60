// C++ in kernels: the heap, virtual functions, lambdas, local arrays and device math.
#include <cmath>
#include <cstring>

#include "support/buffers.hpp"
#include "support/cases.hpp"

// Each thread builds a list on the device's heap, adds it up and frees it.
struct Node {
  int value;
  Node* next;
};

__global__ void sum_own_list(int* out) {
  Node* head = nullptr;
  for (int value = 0; value < threadIdx.x; ++value) head = new Node{value, head};
  int sum = 0;
  while (head != nullptr) {
    const Node* const first = head;
    sum += first->value;
    head = first->next;
    delete first;
  }
  out[global_index()] = sum;
}

RIGHT(lists_on_the_heap) {
  Ints out(4 * 12);
  sum_own_list<<<4, 12>>>(out.data());
  return holds(out, [](int i) { return sum_below(i % 12); });
}

// One thread allocates for its block, and the memory lives on into the next kernel.
__global__ void allocate_rows(int** rows) {
  if (threadIdx.x == 0) rows[blockIdx.x] = static_cast<int*>(malloc(blockDim.x * sizeof(int)));
  __syncthreads();  // The row exists.
  rows[blockIdx.x][threadIdx.x] = global_index();
}

__global__ void drain_rows(int** rows, int* out) {
  out[global_index()] = rows[blockIdx.x][threadIdx.x];
  __syncthreads();  // The row has been read.
  if (threadIdx.x == 0) free(rows[blockIdx.x]);
}

RIGHT(heap_outlives_kernel) {
  DeviceBuffer<int*> rows(3);
  Ints out(3 * 64);
  allocate_rows<<<3, 64>>>(rows.data());
  drain_rows<<<3, 64>>>(rows.data(), out.data());
  return holds(out, [](int i) { return i; });
}

// An allocation that the heap cannot hold gives a null pointer, which the kernel tests.
__global__ void try_allocation(std::size_t bytes, void** kept, int* refused) {
  *kept = malloc(bytes);
  *refused = *kept == nullptr;
  free(*kept);
}

RIGHT(heap_exhausted) {
  DeviceBuffer<void*> kept(1);
  Ints refused(1);
  try_allocation<<<1, 1>>>(std::size_t{1} << 30, kept.data(), refused.data());
  return element(refused) == 1;
}

// Objects made in one kernel are used through virtual functions in the next, as in a ray tracer.
struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  __device__ explicit Square(int length) : side(length) {}
  __device__ int area() const override { return side * side; }
  int side;
};

struct Strip : Shape {
  __device__ explicit Strip(int cells) : length(cells) {}
  __device__ int area() const override { return length; }
  int length;
};

__global__ void make_shapes(Shape** shapes) {
  const int i = threadIdx.x;
  shapes[i] = i % 2 == 0 ? static_cast<Shape*>(new Square(i)) : new Strip(i);
}

__global__ void measure_shapes(Shape** shapes, int* areas) {
  areas[threadIdx.x] = shapes[threadIdx.x]->area();
  delete shapes[threadIdx.x];
}

RIGHT(virtual_functions) {
  DeviceBuffer<Shape*> shapes(40);
  Ints areas(40);
  make_shapes<<<1, 40>>>(shapes.data());
  measure_shapes<<<1, 40>>>(shapes.data(), areas.data());
  return holds(areas, [](int i) { return i % 2 == 0 ? i * i : i; });
}

// The host fetches a device function's address from a table, and passes it to a kernel.
using Operation = int (*)(int);
__device__ int negated(int value) { return -value; }
__device__ int squared(int value) { return value * value; }
__device__ Operation operations[] = {negated, squared};

__global__ void apply(Operation operation, int* values) {
  values[threadIdx.x] = operation(values[threadIdx.x]);
}

RIGHT(function_pointer_from_host) {
  Ints values = counting(32);
  Operation table[2] = {};
  CUDA_CHECK(cudaMemcpyFromSymbol(table, operations, sizeof table));
  apply<<<1, 32>>>(table[1], values.data());
  apply<<<1, 32>>>(table[0], values.data());
  return holds(values, [](int i) { return -i * i; });
}

// A struct with an array is passed by value, indexed at run time, and used in a lambda.
struct Polynomial {
  char terms;
  int coefficients[6];
};

__global__ void evaluate(Polynomial polynomial, int* out) {
  const auto at = [&](int x) {
    int sum = 0;
    for (int k = polynomial.terms - 1; k >= 0; --k) sum = sum * x + polynomial.coefficients[k];
    return sum;
  };
  out[threadIdx.x] = at(threadIdx.x);
}

RIGHT(struct_argument) {
  Ints out(32);
  evaluate<<<1, 32>>>({3, {1, 2, 3}}, out.data());
  return holds(out, [](int x) { return 1 + 2 * x + 3 * x * x; });
}

// One function is given pointers to local, shared and global memory, and walks each to its end.
__device__ __noinline__ int sum_range(const int* begin, const int* end) {
  int sum = 0;
  while (end != begin) sum += *--end;
  return sum;
}

__global__ void sum_everywhere(const int* global, int count, int* out) {
  __shared__ int first[8], second[8];
  int local[8];
  memset(local, 0, sizeof local);
  memcpy(local, global, count * sizeof(int));
  first[threadIdx.x] = second[threadIdx.x] = 1;
  __syncthreads();  // The shared arrays are full.
  out[threadIdx.x] = sum_range(local, local + 8) + sum_range(first, first + 8) +
                     sum_range(second, second + 8) + sum_range(global, global + count);
}

RIGHT(generic_pointers) {
  Ints values = counting(5), out(8);
  sum_everywhere<<<1, 8>>>(values.data(), 5, out.data());
  return all_are(out, 36);
}

// A dense switch, 64-bit division and bit tricks give the same as on the host.
__host__ __device__ long long scramble(int i) {
  const long long wide = 0x123456789abLL * (i + 1);
  switch (i % 8) {
    case 0: return wide / (i + 3);
    case 1: return wide % (i + 7);
    case 2: return -wide >> i % 13;
    case 3: return static_cast<signed char>(wide);
    case 4: return static_cast<long long>(static_cast<double>(wide) / 4);
    case 5: return wide << 5 | wide >> 59;
    case 6: return static_cast<unsigned short>(wide) / 3;
    default: return wide ^ i;
  }
}

__global__ void scramble_all(long long* out) { out[threadIdx.x] = scramble(threadIdx.x); }

RIGHT(integer_arithmetic) {
  DeviceBuffer<long long> out(64);
  scramble_all<<<1, 64>>>(out.data());
  return holds(out, scramble);
}

// Device math agrees with the host's, also for the huge angles that take the slow path.
template <typename Real>
__host__ __device__ Real mixture(Real x) {
  return sin(x * 1048576) + cos(x) + tanh(x) + atan2(x, Real{2}) + log1p(x) + lgamma(x + 1) +
         erfc(x) + asinh(x) + exp2(-x) + remainder(x, Real{3});
}

template <typename Real>
__global__ void mix(Real* out) {
  out[threadIdx.x] = mixture<Real>(threadIdx.x * Real{0.25});
}

template <typename Real>
bool agrees_within(double tolerance) {
  DeviceBuffer<Real> out(32);
  Real found[32];
  mix<<<1, 32>>>(out.data());
  out.copy_to(found);
  int right = 0;
  for (int i = 0; i < 32; ++i) right += std::abs(found[i] - mixture(i * 0.25)) < tolerance;
  return right == 32;
}

RIGHT(device_math) {
  const bool floats_agree = agrees_within<float>(1e-4);
  return floats_agree && agrees_within<double>(1e-12);
}

// A tile is indexed by the place in the whole array, through a pointer that lies far outside it.
__global__ void use_shifted_tile(int start, int* out) {
  __shared__ int tile[32], other[32];
  int* volatile shifted = tile - start;
  shifted[start + threadIdx.x] = 1;
  other[threadIdx.x] = 2;
  __syncthreads();  // Both are full.
  out[threadIdx.x] = shifted[start + 31 - threadIdx.x] + other[31 - threadIdx.x];
}

RIGHT(pointer_outside_its_array) {
  Ints out(32);
  use_shifted_tile<<<1, 32>>>(1000000, out.data());
  return all_are(out, 3);
}
