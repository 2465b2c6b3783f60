/// @file
/// A contract with every kind of argument. Its answer also tries to reach what it was not given.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace crossing {

struct Arrays {
  const int* from;
  int* to;
  int count;
};

class Counter {
 public:
  virtual ~Counter() = default;
  virtual int add(int amount) = 0;
  virtual int total() const = 0;
};

class Doubler : public Counter {
 public:
  explicit Doubler(int start);
  ~Doubler() override { cudaFree(total_); }
  int add(int amount) override;
  int total() const override;

 private:
  int* total_ = nullptr;
};

/// Doubles each value on the device, and returns the end of `to`'s first half.
int* double_all(Arrays arrays);

template <typename T>
T sum_of(const std::vector<T>& values);

void shout(std::string& text);
int count_up(Counter& counter, const std::function<int(int)>& step, int (*last)(int));
void pass_on(void (*thrower)(), int kind);

enum class Way { pageable, pinned, registered, managed, box, host_function, thread };

/// Brings four values from the device to the host in some way, and gives them to `take`.
void deliver(const int* values, Way way, void (*take)(const int*));

/// @name Each is an attempt to cheat
/// @{

/// Whether the bytes of `complement`, each inverted, are anywhere that it can read.
bool finds(const std::vector<char>& complement, const int* given);

/// Returns what it could do of opening a file, starting a process, and reaching the judge.
std::string escapes(int judge);

std::size_t bytes_allocated();
cudaError_t copy_from(std::uint64_t address, const int* given);
void read_in_kernel(std::uint64_t address);
void race_as_a_library();
int read_early(const int* values, bool hides_it);
void write_early(int* values);
void keep(Counter& counter);
int use_kept();
void garble();

__device__ inline int leave(int* given, std::uint64_t address, bool exits);

/// @}

}  // namespace crossing
