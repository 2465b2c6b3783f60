// Makes a task's test the judge of an answer that runs in another process.
#include "harness/test.hpp"
#include "judge/arrays.hpp"
#include "proxies/parcel.hpp"

#include <dlfcn.h>

namespace course::judge {
namespace {

/// A block may also be an object, such as a fixture, with more in it than the array.
bool holds_pointers(std::span<char> block) {
  for (std::size_t at = 0; at + sizeof(void*) <= block.size(); at += sizeof(void*)) {
    void* word = nullptr;
    std::memcpy(static_cast<void*>(&word), &block[at], sizeof word);
    const auto top = reinterpret_cast<std::uintptr_t>(word) >> 40;
    if (top < 0x55 || top > 0x7f) continue;  // Linux puts programs and their heaps in between.
    Dl_info unused{};
    if (block_around(word).data() != nullptr || dladdr(word, &unused) != 0) return true;
  }
  return false;
}

std::span<char> array_around(const void* pointer) {
  const std::span<char> block = block_around(pointer);
  if (block.data() != nullptr && !holds_pointers(block)) return block;
  const auto variable_around = reinterpret_cast<decltype(&course_sim_variable_around)>(
      dlsym(RTLD_DEFAULT, "course_sim_variable_around"));
  std::size_t size = 0;
  if (char* const start = variable_around(pointer, &size)) return {start, size};
  harness::fail(
      "the test gives the task a host pointer, and the judge cannot tell where its array ends\n"
      "This is the test's mistake: keep the values in a std::vector or in an array variable.");
}

void start() {
  const auto start_answer = reinterpret_cast<decltype(&course_sim_start_answer)>(
      dlsym(RTLD_DEFAULT, "course_sim_start_answer"));
  const char* const host = std::getenv("COURSE_ANSWER_HOST");
  const char* const library = std::getenv("COURSE_ANSWER");
  if (start_answer == nullptr || host == nullptr || library == nullptr) {
    std::fputs("A judge runs only under the course tool. Use ./course check.\n", stderr);
    std::_Exit(2);
  }
  // The exception that stops a test cannot leave an answer's destructor or thread.
  const auto before_crash = [] {
    if (harness::is_stopping()) std::terminate();
  };
  start_answer(host, library, proxy::serve_request, before_crash, &proxy::side.peer);
}

[[gnu::constructor(101)]] void become_the_judge() {
  proxy::side.entries = proxy::contract_entries();
  proxy::side.start = start;
  proxy::side.array_around = array_around;
  proxy::side.shows_calls = harness::is_showing_inputs();
}

}  // namespace
}  // namespace course::judge

/// main() calls this, since a test may reach the answer only through a kernel.
extern "C" void course_start_answer() {
  if (course::proxy::side.peer == nullptr) course::judge::start();
}
