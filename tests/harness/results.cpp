#include "harness/results.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace harness::results {
namespace {

using nlohmann::json;

const char* path() { return std::getenv("COURSE_RESULTS"); }

std::array<char, 32> proof{};

/// A task can write to the results file too. So the tool believes in a pass only if it comes with a
/// word that it put in the environment, and that is taken from there before a task's code runs.
[[gnu::constructor(101)]] void take_proof() {
  char* const word = std::getenv("COURSE_PROOF");
  if (word == nullptr) return;
  std::strncpy(proof.data(), word, proof.size() - 1);
  std::memset(word, 0, std::strlen(word));
}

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
  append({{"event", "finished"},
          {"ran", ran},
          {"failed", failed},
          {"proof", failed == 0 ? proof.data() : ""}});
}

}  // namespace harness::results
