/// @file
/// Prints what a runtime call answers, one line for each.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

/// Prints the call and its status, and then the last error if that is another.
#define TRY(...) ::trial::print_status(#__VA_ARGS__, (__VA_ARGS__))

/// Prints a whole number or a truth that is the same on every card.
#define SHOW(...) ::trial::print_value(#__VA_ARGS__, static_cast<long long>(__VA_ARGS__))

/// Defines a group of calls. Each runs in a process of its own.
#define GROUP(name)                                          \
  void name();                                               \
  const bool name##_added = ::trial::add_group(#name, name); \
  void name()

namespace trial {

bool add_group(const char* name, void (*group)());
void print_status(const char* call, cudaError_t status);
void print_value(const char* expression, long long value);

inline constexpr std::size_t size = 4096;
inline constexpr std::size_t huge = std::size_t{1} << 50;
inline constexpr int no_device = 99;
inline constexpr unsigned no_flag = 1U << 20;

/// Each gives `size` bytes of zeros, which last as long as the process.
char* device_bytes();
char* pinned_bytes();
char* pageable_bytes();

int attribute(cudaDeviceAttr which);

}  // namespace trial
