/// @file
/// Counts instructions and memory transactions.
#pragma once

#include "course_simulator.h"
#include "execution/observer.hpp"

namespace sim {

/// Adds what each launch does to `counts`.
class Counter : public Observer {
 public:
  explicit Counter(CourseSimCounts& counts) : counts_(counts) {}

  void on_access(const Access& access) override;
  void on_launch_end(const Launch& launch) override;

 private:
  CourseSimCounts& counts_;
};

}  // namespace sim
