#include "system/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <cstdlib>
#include <exception>
#include <string>
#include <thread>
#include <vector>

#include "system/error.hpp"

namespace course::tool {
namespace {

thread_local std::size_t share_of_jobs = 0;

}  // namespace

std::size_t job_count() {
  if (share_of_jobs > 0) return share_of_jobs;
  if (const char* text = std::getenv("COURSE_JOBS"); text != nullptr && *text != '\0') {
    char* end = nullptr;
    const long jobs = std::strtol(text, &end, 10);
    if (*end == '\0' && jobs > 0) return jobs;
    throw Error(exit_usage, "COURSE_JOBS must be a positive number, not " + std::string(text));
  }
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& job,
                          std::size_t width) {
  std::atomic<std::size_t> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto work = [&] {
    share_of_jobs = std::max<std::size_t>(width / count, 1);
    try {
      for (std::size_t i = next++; i < count && !failed; i = next++) job(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::thread> workers(std::min(count, width));
  for (std::thread& worker : workers) worker = std::thread(work);
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace course::tool
