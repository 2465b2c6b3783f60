#include "app/reference.hpp"

#include "block_sync.hpp"

namespace block_sync::reference {

std::vector<std::uint32_t> turns(unsigned blocks) {
  std::vector<std::uint32_t> history(blocks);
  std::uint32_t answer = 0;
  for (unsigned b = 0; b < blocks; ++b) history[b] = answer = answer * b + (b + 1);
  return history;
}

std::vector<std::uint32_t> exchange(const std::vector<std::uint32_t>& published) {
  const std::size_t blocks = published.size();
  std::vector<std::uint32_t> results(blocks);
  for (unsigned b = 0; b < blocks; ++b) results[b] = published[blocks - 1 - b] * (b + 2);
  return results;
}

std::vector<std::uint32_t> mix(std::vector<std::uint32_t> values, int rounds) {
  const int count = static_cast<int>(values.size());
  std::vector<std::uint32_t> next(count);
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < count; ++i) next[i] = mixed(values.data(), count, i);
    values.swap(next);
  }
  return values;
}

}  // namespace block_sync::reference
