// The data structures behind the checks, against plain ones.
#include <gtest/gtest.h>

#include <random>

#include "checks/races/knowledge.hpp"
#include "memory/span.hpp"

namespace {

TEST(Knowledge, MergesLikeAMapAndLeavesOldVersionsAlone) {
  using Version = std::pair<sim::Knowledge, std::map<std::uint64_t, sim::Time>>;
  std::mt19937_64 random(1);
  std::vector<std::uint64_t> subjects(100);
  for (std::uint64_t& subject : subjects) subject = 1 + (random() >> (1 + random() % 63));
  std::vector<Version> versions(1);
  for (int step = 0; step < 2000; ++step) {
    Version next = versions[random() % versions.size()];
    const Version& other = versions[random() % versions.size()];
    const std::uint64_t subject = subjects[random() % subjects.size()];
    const sim::Time time = 1 + random() % 1000;
    next.first.add(subject, time);
    next.second[subject] = std::max(next.second[subject], time);
    next.first.merge(other.first);
    for (const auto& [key, value] : other.second)
      next.second[key] = std::max(next.second[key], value);
    versions.push_back(next);
  }
  for (auto& [knowledge, map] : versions) {
    for (const std::uint64_t subject : subjects)
      ASSERT_EQ(knowledge.time_of(subject), map[subject]);
  }
}

TEST(Knowledge, AMergeThatIsTooLargeForgetsNothing) {
  sim::Knowledge even;
  sim::Knowledge odd;
  for (unsigned i = 1; i <= 10'000; ++i) (i % 2 == 0 ? even : odd).add(sim::Knowledge::block(i), i);
  even.merge(odd);
  for (unsigned i = 1; i <= 10'000; ++i) ASSERT_GE(even.time_of(sim::Knowledge::block(i)), i);
  EXPECT_EQ(even.time_of(sim::Knowledge::word(64)), 0U);
}

TEST(Span, FindsTheFirstByteOfARangeThatItsRowsHold) {
  const sim::Span span{5, 3, 7, 3};
  const auto holds = [](std::uint64_t byte) {
    return byte >= 5 && byte < 22 && (byte - 5) % 7 < 3;
  };
  for (std::uint64_t start = 0; start < 30; ++start) {
    std::optional<std::uint64_t> first;
    for (std::uint64_t size = 1; size < 12; ++size) {
      if (!first && holds(start + size - 1)) first = start + size - 1;
      EXPECT_EQ(span.first_among(start, size), first) << start << " " << size;
    }
  }
}

}  // namespace
