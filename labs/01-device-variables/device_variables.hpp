/// @file
/// Lab 01, device variables: the contract of every task.
#pragma once

#include <course/not_started.hpp>

#include <cstddef>

/// Lab 01: a first kernel, and where device data lives.
///
/// Every host function here throws course::CudaError if a CUDA call or a launch fails.
namespace device_variables {

/// Task 1, in first_kernel.cu: sets `host_values[i]` to `first + step * i`, for each `i` below
/// `count`.
///
/// A kernel works the values out, in device memory that this function allocates, copies back and
/// frees. Call the runtime yourself: course::DeviceBuffer would do that for you, so using it fails
/// the task.
///
/// @param first The first value.
/// @param step What each value adds to the one before. No value overflows an `int`.
/// @param host_values Host memory for `count` values, complete on return.
/// @param count How many values there are, from 0 to 2^30.
void count_up(int first, int step, int* host_values, int count);

/// How many shelves the shop of task 2 has.
inline constexpr int shelf_count = 6;

/// The state of a shop, as the host sees it.
struct Shop {
  int cash;                ///< The money in the till. It starts at 100.
  int stock[shelf_count];  ///< The items on each shelf. They start at 2, 3, 5, 7, 11 and 13.
};

/// Task 2, in initialisers.cu: launches a kernel that takes one item off `shelf` and adds `price`
/// to the cash. The stock may go below 0.
///
/// The shop lives in `__device__` variables that get their first values from their initialisers.
/// Nothing is ever copied to the device, and only read_shop() copies anything back.
///
/// @param shelf From 0 to `shelf_count - 1`.
/// @param price Any amount that leaves the cash within an `int`.
void sell(int shelf, int price);

/// Task 2, in initialisers.cu: returns the shop as every sale so far has left it.
Shop read_shop();

/// How many values the table of task 3 holds.
inline constexpr int table_size = 40;

/// The function `slope * x + intercept`.
struct Line {
  int slope;      ///< What x is multiplied by.
  int intercept;  ///< What is then added.
};

/// Task 3, in symbols.cu: copies the #table_size values at `host_values` into the table, which is a
/// `__device__` array with no initialiser.
void set_table(const int* host_values);

/// Task 3, in symbols.cu: copies the table to the #table_size values at `host_values`.
void get_table(int* host_values);

/// Task 3, in symbols.cu: returns a device pointer to the table itself, which `cudaMemcpy` and any
/// kernel can use.
int* table_address();

/// Task 3, in symbols.cu: copies `line` into a `__constant__` struct, then launches a kernel that
/// reads it there and replaces each value x of the table with `slope * x + intercept`.
void apply_line(Line line);

/// How many values the buffer of task 4 holds.
inline constexpr int buffer_size = 128;

/// A host function that writes #buffer_size values to `pinned_values`.
using ValueWriter = void (*)(int* pinned_values);

/// Task 4, in pointer.cuh: makes a buffer on the device, and points a `__device__` pointer at it.
///
/// It allocates #buffer_size ints of pinned host memory, has `write_values` fill them, copies them
/// to a new `cudaMalloc` buffer, and frees the pinned memory. course::DeviceBuffer and
/// course::PinnedBuffer would do that for you, so using either fails the task.
///
/// @param write_values What supplies the values. It is called once.
/// @return The buffer, which the caller frees with `cudaFree`.
int* bind_buffer(ValueWriter write_values);

/// Task 4, in pointer.cuh: returns element `index` of the buffer that bind_buffer() made last.
__device__ inline int buffer_entry(int index);

/// Task 5, in fill.cu: sets the `count` ints at `device_values` to 0, with `cudaMemset` and no
/// kernel. `count` may be 0.
void clear(int* device_values, std::size_t count);

/// Task 5, in fill.cu: sets the `count` ints at `device_values` to `value`, with a kernel. `count`
/// is from 0 to 2^32. The work need not be finished on return.
void fill(int* device_values, std::size_t count, int value);

}  // namespace device_variables
