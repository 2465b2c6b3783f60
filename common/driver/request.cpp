#include <driver/request.hpp>

#include <course/benchmark.hpp>

namespace support {

float Request::median_ms(const std::function<void()>& launch, int runs, int warm_up_runs) {
  return median_ms_after([] {}, launch, runs, warm_up_runs);
}

float Request::median_ms_after(const std::function<void()>& prepare,
                               const std::function<void()>& launch, int runs, int warm_up_runs) {
  if (kind_ == Kind::measure) return course::median_ms_after(prepare, launch, runs, warm_up_runs);
  if (kind_ == Kind::list) return 1;  // Any time will do, since nobody reads it.
  if (warm_up_runs > 0) elapsed_ms_ += course::median_ms_after(prepare, launch, 1, 0);
  const float ms = course::median_ms_after(prepare, launch, 1, 0);
  elapsed_ms_ += ms;
  return ms;
}

}  // namespace support
