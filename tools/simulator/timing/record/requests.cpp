#include "timing/record/requests.hpp"

#include <algorithm>

#include "checks/counts/transactions.hpp"

namespace sim::timing {
namespace {

constexpr unsigned word_bytes = 4;

/// The common cases: all lanes, each `step` bytes after the last.
bool is_regular(const Access& access, LaneMask lanes, Address step) {
  Address differences = lanes ^ all_lanes;
  for (unsigned lane = 1; lane < warp_size; ++lane) {
    differences |= access.addresses[lane] - access.addresses[lane - 1] - step;
  }
  return differences == 0;
}

/// Gathers runs of bytes in one line before it writes them down, since that is most of the work.
class Gatherer {
 public:
  explicit Gatherer(LineTouches& found) : found_(found) { found.count = 0; }
  Gatherer(const Gatherer&) = delete;
  Gatherer& operator=(const Gatherer&) = delete;
  ~Gatherer() { write_down(); }

  /// The bytes must lie in one line.
  void add(Address address, unsigned bytes) {
    if (address / line_bytes != line_) write_down();
    line_ = address / line_bytes;
    const unsigned first = address % line_bytes / sector_size;
    const unsigned last = (address % line_bytes + bytes - 1) / sector_size;
    sectors_ |= (2U << last) - (1U << first);
    bytes_ += bytes;
  }

 private:
  void write_down() {
    if (bytes_ == 0) return;
    const std::uint64_t bit = std::uint64_t{1} << (mixed(line_) >> 58);
    unsigned i = line_ > highest_ || (seen_ & bit) == 0 ? 0 : found_.count;
    while (i > 0 && found_.touches[i - 1].line != line_) --i;
    if (i == 0) {
      found_.touches[found_.count++] = {
          line_, static_cast<std::uint8_t>(sectors_), static_cast<std::uint16_t>(bytes_), {}};
    } else {
      found_.touches[i - 1].sectors |= sectors_;
      found_.touches[i - 1].bytes += bytes_;
    }
    highest_ = std::max(highest_, line_);
    seen_ |= bit;
    sectors_ = bytes_ = 0;
  }

  LineTouches& found_;
  std::uint64_t line_ = 0;
  unsigned sectors_ = 0;
  unsigned bytes_ = 0;
  std::uint64_t highest_ = 0;  ///< This and the next show at once that most new lines are new.
  std::uint64_t seen_ = 0;
};

void gather_local(const Access& access, LaneMask lanes, Gatherer& gatherer) {
  const bool is_one_place = access.size >= word_bytes && is_regular(access, lanes, 0);
  for (unsigned offset = 0; offset < access.size; offset += word_bytes) {
    for_each_lane(is_one_place ? 1 : lanes, [&](unsigned lane) {
      const Address word = (access.addresses[lane] + offset) / word_bytes;
      gatherer.add(local_window + (word * warp_size + lane) * word_bytes,
                   is_one_place ? line_bytes : std::min(access.size, word_bytes));
    });
  }
}

}  // namespace

void find_lines(const Access& access, LaneMask lanes, bool is_local, LineTouches& found) {
  Gatherer gatherer(found);
  if (is_local) {
    gather_local(access, lanes, gatherer);
  } else if (is_regular(access, lanes, access.size)) {
    const Address end = access.addresses.back() + access.size;
    for (Address at = access.addresses.front(); at < end;) {
      const Address next = std::min(end, (at / line_bytes + 1) * line_bytes);
      gatherer.add(at, static_cast<unsigned>(next - at));
      at = next;
    }
  } else {
    Address last = 0;
    for_each_lane(lanes, [&](unsigned lane) {
      const Address address = access.addresses[lane];
      if (address != last) gatherer.add(last = address, access.size);
    });
  }
}

void count_turns(const Access& access, LaneMask lanes, LineTouches& found) {
  const bool are_apart = is_regular(access, lanes, access.size);
  for_each_lane(lanes, [&](unsigned lane) {
    const Address address = access.addresses[lane];
    std::uint8_t turn = 0;
    for (unsigned other = are_apart ? lane : 0; other <= lane; ++other) {
      turn += (lanes >> other & 1) & static_cast<unsigned>(access.addresses[other] == address);
    }
    LineTouch* touch = found.touches.data();
    while (touch->line != address / line_bytes) ++touch;
    std::uint8_t& turns = touch->turns[address % line_bytes / sector_size];
    turns = std::max(turns, turn);
  });
}

unsigned most_lanes_on_a_bank(const Access& access, LaneMask lanes) {
  std::array<std::uint8_t, warp_size> counts{};
  for_each_lane(lanes,
                [&](unsigned lane) { ++counts[access.addresses[lane] / word_bytes % warp_size]; });
  return *std::ranges::max_element(counts);
}

unsigned different_addresses(const Access& access, LaneMask lanes) {
  std::array<Address, warp_size> seen;
  Address* end = seen.data();
  for_each_lane(lanes, [&](unsigned lane) {
    if (std::find(seen.data(), end, access.addresses[lane]) == end) *end++ = access.addresses[lane];
  });
  return static_cast<unsigned>(end - seen.data());
}

}  // namespace sim::timing
