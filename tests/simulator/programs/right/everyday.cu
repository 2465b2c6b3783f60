// Kernels in the styles that learners write, against the host's answers.
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numeric>
#include <string>

#include "support/buffers.hpp"
#include "support/cases.hpp"

std::vector<int> signed_numbers(int count) {
  std::vector<int> values = scattered(count, 2001);
  for (int& value : values) value -= 1000;
  return values;
}

// CUDA's guide allows the worst of these functions 4 units in the last place.
enum class Function { sin, cos, tan, atan, exp, log, pow, sqrt, cbrt, fmod, hypot, round, erf };

template <typename T>
__global__ void apply(Function function, T* values, int count) {
  const T second = 1.7F;
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    T& x = values[i];
    switch (function) {
      case Function::sin: x = sin(x); break;
      case Function::cos: x = cos(x); break;
      case Function::tan: x = tan(x); break;
      case Function::atan: x = atan2(x, second); break;
      case Function::exp: x = exp(x); break;
      case Function::log: x = log(x); break;
      case Function::pow: x = pow(x, second); break;
      case Function::sqrt: x = sqrt(x); break;
      case Function::cbrt: x = cbrt(x); break;
      case Function::fmod: x = fmod(x, second); break;
      case Function::hypot: x = hypot(x, second); break;
      case Function::round: x = round(x); break;
      case Function::erf: x = erf(x); break;
    }
  }
}

long double reference(Function function, long double x) {
  const long double second = 1.7F;
  switch (function) {
    case Function::sin: return std::sin(x);
    case Function::cos: return std::cos(x);
    case Function::tan: return std::tan(x);
    case Function::atan: return std::atan2(x, second);
    case Function::exp: return std::exp(x);
    case Function::log: return std::log(x);
    case Function::pow: return std::pow(x, second);
    case Function::sqrt: return std::sqrt(x);
    case Function::cbrt: return std::cbrt(x);
    case Function::fmod: return std::fmod(x, second);
    case Function::hypot: return std::hypot(x, second);
    case Function::round: return std::round(x);
    default: return std::erf(x);
  }
}

template <typename T>
bool math_is_accurate() {
  for (int number = 0; number <= static_cast<int>(Function::erf); ++number) {
    const auto function = static_cast<Function>(number);
    // Huge arguments take the slow path of the trigonometric functions.
    const double largest = function == Function::exp ? 80 : 1e12;
    T values[200], results[200];
    for (int i = 0; i < 200; ++i) values[i] = 1e-3 * std::pow(largest / 1e-3, i / 199.0);
    DeviceBuffer<T> buffer(200);
    buffer.copy_from(values);
    apply<<<1, 48>>>(function, buffer.data(), 200);
    buffer.copy_to(results);
    for (int i = 0; i < 200; ++i) {
      const long double expected = reference(function, values[i]);
      const long double allowed = 4 * std::numeric_limits<T>::epsilon() * std::abs(expected);
      if (std::abs(results[i] - expected) <= allowed) continue;
      std::printf("function %d of %g is %.17g\n", number, values[i], results[i]);
      return false;
    }
  }
  return true;
}

RIGHT(float_math) { return math_is_accurate<float>(); }
RIGHT(double_math) { return math_is_accurate<double>(); }

// All values but the first are added into the first: by a shared tree, shuffles and an atomic.
__global__ void sum(int* values, int count) {
  extern __shared__ int partial[];
  const int i = 1 + global_index();
  partial[threadIdx.x] = i < count ? values[i] : 0;
  for (unsigned half = blockDim.x / 2; half >= 32; half /= 2) {
    __syncthreads();  // This round reads what other threads wrote in the last one.
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x >= 32) return;
  int total = partial[threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2) total += __shfl_down_sync(all_lanes, total, gap);
  if (threadIdx.x == 0) atomicAdd(values, total);
}

RIGHT(sum_in_three_stages) {
  constexpr int count = 10007;
  const std::vector<int> host = signed_numbers(count);
  for (const int threads : {32, 64, 256, 1024}) {
    Ints values = upload(host);
    sum<<<count / threads + 1, threads, threads * sizeof(int)>>>(values.data(), count);
    if (element(values) != std::accumulate(host.begin(), host.end(), 0)) return false;
  }
  return true;
}

// The lanes of one warp recurse to different depths, through a function pointer.
__device__ __noinline__ int recurse(int n) { return n < 2 ? n : recurse(n - 1) + recurse(n - 2); }
__device__ int (*chosen_function)(int) = recurse;

__global__ void fibonacci(int* values) { values[threadIdx.x] = chosen_function(threadIdx.x % 12); }

RIGHT(recursion_of_different_depths) {
  const int known[] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89};
  Ints out(45);
  fibonacci<<<1, 45>>>(out.data());
  return holds(out, [&](int i) { return known[i % 12]; });
}

// Each thread sorts the eight values that are its own, in a local array.
__device__ __noinline__ void insertion_sort(int* values, int count) {
  for (int i = 1; i < count; ++i) {
    const int value = values[i];
    int place = i;
    for (; place > 0 && values[place - 1] > value; --place) values[place] = values[place - 1];
    values[place] = value;
  }
}

__global__ void sort_eights(int* values) {
  int own[8];
  for (int i = 0; i < 8; ++i) own[i] = values[8 * threadIdx.x + i];
  insertion_sort(own, 8);
  for (int i = 0; i < 8; ++i) values[8 * threadIdx.x + i] = own[i];
}

RIGHT(local_arrays) {
  std::vector<int> host = signed_numbers(8 * 50);
  Ints values = upload(host);
  sort_eights<<<1, 50>>>(values.data());
  for (auto eight = host.begin(); eight != host.end(); eight += 8) std::sort(eight, eight + 8);
  return download(values) == host;
}

// A full and a partial warp take a ballot, a match, a shuffle in groups of eight and a count.
__global__ void use_collectives(uint4* results) {
  const unsigned lane = threadIdx.x % 32;
  const unsigned members = threadIdx.x < 32 ? all_lanes : 0xff;
  results[threadIdx.x] = {__ballot_sync(members, lane % 2), __match_any_sync(members, lane / 4),
                          __shfl_down_sync(members, lane, 2, 8),
                          static_cast<unsigned>(__syncthreads_count(threadIdx.x % 3 == 0))};
}

RIGHT(collectives_in_a_partial_warp) {
  DeviceBuffer<unsigned> out(4 * 40);
  use_collectives<<<1, 40>>>(reinterpret_cast<uint4*>(out.data()));
  return holds(out, [](unsigned i) {
    const unsigned thread = i / 4, lane = thread % 32;
    const unsigned expected[] = {thread < 32 ? 0xaaaaaaaaU : 0xaaU, 0xfU << (lane / 4 * 4),
                                 lane % 8 < 6 ? lane + 2 : lane, 14};
    return expected[i % 4];
  });
}

// Variables start with their first values, and keep what they are given.
__constant__ int factor_on_device;
__device__ int total_on_device = 5;

__global__ void add_factor() { total_on_device += factor_on_device; }

int add_to_total(int factor) {
  CUDA_CHECK(cudaMemcpyToSymbol(factor_on_device, &factor, sizeof factor));
  add_factor<<<1, 1>>>();
  int total = 0;
  CUDA_CHECK(cudaMemcpyFromSymbol(&total, total_on_device, sizeof total));
  return total;
}

RIGHT(variables_keep_their_values) { return add_to_total(2) == 7 && add_to_total(10) == 17; }

// A kernel prints in every common format, while standard output goes to a file.
__global__ void print_formats() {
  printf("%d|%5.2f|%s|%lld|%c|%#x|%%|%-4u|\n", -3, 3.14159, "text", 1LL << 40, 'z', 255,
         threadIdx.x);
}

RIGHT(printing) {
  std::FILE* const file = std::tmpfile();
  const int usual_output = dup(STDOUT_FILENO);
  std::fflush(stdout);
  dup2(fileno(file), STDOUT_FILENO);
  print_formats<<<1, 1>>>();
  CUDA_CHECK(cudaDeviceSynchronize());
  std::fflush(stdout);
  dup2(usual_output, STDOUT_FILENO);
  close(usual_output);

  std::string printed(100, ' ');
  std::rewind(file);
  printed.resize(std::fread(printed.data(), 1, printed.size(), file));
  std::fclose(file);
  return printed == "-3| 3.14|text|1099511627776|z|0xff|%|0   |\n";
}
