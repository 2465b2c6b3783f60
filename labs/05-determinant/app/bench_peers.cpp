#include "app/bench_peers.hpp"

#ifdef COURSE_HAS_CUSOLVER

#include "app/reference.hpp"

#include <course/transfers.hpp>

#include <cusolverDn.h>

#include <string>

namespace determinant {
namespace {

void check(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  throw std::runtime_error("cuSOLVER failed with status " + std::to_string(status));
}

cusolverDnHandle_t make_handle() {
  cusolverDnHandle_t handle = nullptr;
  check(cusolverDnCreate(&handle));
  return handle;
}

/// cuSOLVER stores columns where this lab stores rows. So it sees the transpose, which has the same
/// determinant.
class Cusolver : public Peer {
 public:
  explicit Cusolver(int n) : n_(n), swaps_(n) {
    int size = 0;
    check(cusolverDnDgetrf_bufferSize(handle_.get(), n, n, nullptr, n, &size));
    scratch_ = course::DeviceBuffer<double>(size);
  }

  void eliminate(double* matrix) override {
    check(cusolverDnDgetrf(handle_.get(), n_, n_, matrix, n_, scratch_.data(), swaps_.data(),
                           status_.data()));
  }

  Determinant result(const double* matrix) override {
    std::vector<double> pivots(n_);
    CUDA_CHECK(cudaMemcpy2D(pivots.data(), sizeof(double), matrix, (n_ + 1) * sizeof(double),
                            sizeof(double), n_, cudaMemcpyDeviceToHost));
    const std::vector<int> swaps = course::to_host(swaps_);
    for (int k = 0; k < n_; ++k) {
      if (swaps[k] != k + 1) pivots[k] = -pivots[k];  // Its rows are counted from 1.
    }
    return reference::product_of(pivots);
  }

 private:
  int n_;
  std::unique_ptr<cusolverDnContext, decltype(&cusolverDnDestroy)> handle_{make_handle(),
                                                                           cusolverDnDestroy};
  course::DeviceBuffer<double> scratch_;
  course::DeviceBuffer<int> swaps_, status_{1};
};

}  // namespace

std::unique_ptr<Peer> make_cusolver_peer(int n) { return std::make_unique<Cusolver>(n); }

}  // namespace determinant

#else

std::unique_ptr<determinant::Peer> determinant::make_cusolver_peer(int /*n*/) { return nullptr; }

#endif
