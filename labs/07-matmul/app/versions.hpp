/// @file
/// The six tasks as versions of one job, and the device memory that they work in.
#pragma once

#include "app/matrix.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/hopper.hpp"
#endif

#include <driver/device.hpp>
#include <driver/versions.hpp>

#include <course/transfers.hpp>

#include <array>

namespace matmul {

/// A function that multiplies matrices of `Input`, as the tasks do.
template <typename Input>
using Multiply = void (*)(const Input* a, const Input* b, float* c, Shape shape);

/// One task. operation_count() measures its work.
template <typename Input>
struct Version : driver::Version<Multiply<Input>> {
  int tile;  ///< Roughly the side of its tiles. A tile that is almost empty still takes its full
             ///< time.

  /// Returns roughly how many seconds the simulator takes for a product of `shape`.
  double simulated_seconds(Shape shape) const {
    const auto padded = [&](int side) { return (side + tile - 1) / tile * tile; };
    return operation_count({padded(shape.m), padded(shape.n), shape.k}) /
           this->simulated_work_a_second;
  }
};

/// The tasks that multiply floats.
inline constexpr std::array<Version<float>, 4> float_versions{
    {{{"naive", multiply_naive, 1e8}, 1},
     {{"shared", multiply_shared, 1e8}, 32},
     {{"registers", multiply_registers, 4e8}, 128},
     {{"buffered", multiply_buffered, 6e8}, 128}}};

/// The tasks that multiply halves.
inline constexpr std::array<Version<__half>, 2> half_versions{
    {{{"wmma", multiply_wmma, 5e8}, 128}, {{"mma", multiply_mma, 5e8}, 128}}};

#ifndef COURSE_HAS_TUNED
/// The version for Hopper. It is null if this copy of the course does not have the solutions.
inline constexpr Multiply<__half> multiply_hopper = nullptr;
#endif

/// Returns what `task` needs that this device lacks, or an empty string.
inline std::string unmet_need(const std::string& task) {
  return task == "mma" ? driver::lack_of_sm_80(task) : "";
}

/// A, B and C in device memory.
template <typename Input>
struct DeviceMatrices {
  /// Copies A and B to the device. It fills C with NaN, which reveals an element that is skipped.
  void load(const Factors<Input>& factors) {
    a.copy_from(factors.a.data());
    b.copy_from(factors.b.data());
    CUDA_CHECK(cudaMemset(c.data(), 0xff, c.bytes()));
  }

  /// Queues the product.
  void multiply(Multiply<Input> version) { version(a.data(), b.data(), c.data(), shape); }

  Shape shape;  ///< The other members get their sizes from it.
  course::DeviceBuffer<Input> a{std::size_t(shape.m) * shape.k};  ///< The left factor.
  course::DeviceBuffer<Input> b{std::size_t(shape.k) * shape.n};  ///< The right factor.
  course::DeviceBuffer<float> c{std::size_t(shape.m) * shape.n};  ///< The product.
};

}  // namespace matmul
