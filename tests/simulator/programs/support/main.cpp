// The start of every program in this folder.
//   PROGRAM               runs the right form of each case
//   PROGRAM CASE          runs the right form of one
//   PROGRAM CASE faulty   runs its faulty form, on the simulator only
#include <course/cuda_check.hpp>

#include <cstdio>
#include <string_view>
#include <vector>

#include "support/cases.hpp"

namespace {

// Neither is 1 or 3, so those can only come from the simulator.
constexpr int exit_usage = 2;
constexpr int exit_wrong_result = 4;

struct Case {
  const char* name;
  cases::Form right;
  cases::Form faulty;
};

std::vector<Case>& all_cases() {
  static std::vector<Case> added;
  return added;
}

bool succeeds(const char* name, cases::Form form) {
  try {
    const bool is_right = form();
    CUDA_CHECK(cudaDeviceSynchronize());
    if (!is_right) std::printf("%s: wrong result\n", name);
    return is_right;
  } catch (const std::exception& problem) {
    std::printf("%s: %s\n", name, problem.what());
    return false;
  }
}

bool is_on_simulator() {
  cudaDeviceProp card{};
  return cudaGetDeviceProperties(&card, 0) == cudaSuccess &&
         std::string_view(card.name) == "CUDA Labs simulator";
}

int run_faulty(const Case& chosen) {
  if (chosen.faulty == nullptr || !is_on_simulator()) {
    std::fprintf(stderr, "Only a mistake has a faulty form, and it may hang a real GPU.\n");
    return exit_usage;
  }
  succeeds(chosen.name, chosen.faulty);
  return 0;
}

}  // namespace

bool cases::add(const char* name, Form right, Form faulty) {
  all_cases().push_back({name, right, faulty});
  return true;
}

int main(int count, char** arguments) {
  int ran = 0;
  int wrong = 0;
  for (const Case& candidate : all_cases()) {
    if (count > 1 && std::string_view(arguments[1]) != candidate.name) continue;
    if (count > 2 && std::string_view(arguments[2]) == "faulty") return run_faulty(candidate);
    ++ran;
    wrong += succeeds(candidate.name, candidate.right) ? 0 : 1;
  }
  if (ran == 0) {
    std::fprintf(stderr, "There is no such case.\n");
    return exit_usage;
  }
  return wrong == 0 ? 0 : exit_wrong_result;
}
