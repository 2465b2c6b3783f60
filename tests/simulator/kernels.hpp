/// @file
/// Kernels in the styles that learners write, behind plain functions that a .cpp file can call.
#pragma once

#include <vector>

namespace kernels {

enum class Function { sin, cos, tan, atan, exp, log, pow, sqrt, cbrt, fmod, hypot, round, erf };

/// `function(x)` for each value, or `function(x, 1.7)` if it takes two.
std::vector<float> apply(Function function, const std::vector<float>& values);
std::vector<double> apply(Function function, const std::vector<double>& values);

/// By a shared-memory tree, then shuffles, then an atomic.
int sum(const std::vector<int>& values, int block_size);

/// Fibonacci number `i % 12` in thread `i`, by recursion and through a function pointer.
std::vector<int> fibonacci(int threads);

/// Each thread sorts the eight values that are its own, in a local array.
std::vector<int> sort_eights(const std::vector<int>& values);

/// For 40 threads: a ballot of the odd lanes, the lanes with the same `lane / 4`, the lane two up
/// in groups of eight, and the block's count of multiples of three.
std::vector<unsigned> collectives();

/// Sets a `__constant__` factor, and returns a `__device__` total, first 5, after adding it.
int add_to_total(int factor);

void print_formats();

}  // namespace kernels
