#include "harness/results.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace harness::results {
namespace {

using nlohmann::json;

const char* path() { return std::getenv("COURSE_RESULTS"); }

/// Appends one line and closes the file, so that a crash just afterwards loses nothing.
void append(const json& event) {
  if (!wanted()) return;
  std::ofstream file(path(), std::ios::app);
  // A message may quote an exception of the student's, which need not be UTF-8.
  file << event.dump(-1, ' ', false, json::error_handler_t::replace) << '\n' << std::flush;
  if (!file) throw std::runtime_error(std::string("cannot write the results to ") + path());
}

}  // namespace

bool wanted() { return path() != nullptr; }

void start(const std::string& test) { append({{"event", "start"}, {"test", test}}); }

void failure(const std::string& test, const std::string& message) {
  append({{"event", "failure"}, {"test", test}, {"message", message}});
}

void note(const std::string& message) { append({{"event", "note"}, {"message", message}}); }

void finished(int ran, int failed) {
  append({{"event", "finished"}, {"ran", ran}, {"failed", failed}});
}

}  // namespace harness::results
