/// @file
/// NVIDIA's own LU factorisation, for the benchmark to compare with.
#pragma once

#include "determinant.hpp"

#include <memory>

namespace determinant {

/// Something that eliminates a matrix of doubles on the device.
class Peer {
 public:
  virtual ~Peer() = default;

  /// Queues the elimination of `matrix`.
  virtual void eliminate(double* matrix) = 0;

  /// Waits, and returns the determinant of the `matrix` that was eliminated last.
  virtual Determinant result(const double* matrix) = 0;
};

/// Returns cuSOLVER's `getrf`, with its handle and its scratch space for a side of `n` made
/// beforehand; or null if cuSOLVER is not installed.
std::unique_ptr<Peer> make_cusolver_peer(int n);

}  // namespace determinant
