#include "isa/device_library.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "execution/access.hpp"
#include "isa/values.hpp"

namespace sim::isa {
namespace {

/// A GPU's buffer for printf also holds about this much of one launch.
constexpr std::size_t most_printed_bytes = 1 << 20;
constexpr std::uint64_t most_dropped_prints = 1'000'000;

/// One lane's view of a call.
class Call {
 public:
  Call(Warp& warp, const Instruction& instruction, unsigned lane)
      : warp_(warp),
        instruction_(instruction),
        lane_(lane),
        site_(warp.launch->kernel.call_sites[instruction.target]) {}

  [[nodiscard]] uint64_t argument(std::size_t index) const {
    uint64_t value = 0;
    std::memcpy(&value, bytes_of(site_.arguments[index]),
                std::min(site_.arguments[index].size, 8U));
    return value;
  }

  void set_result(uint64_t value) const {
    for (const Field field : site_.results)
      std::memcpy(bytes_of(field), &value, std::min(field.size, 8U));
  }

  [[nodiscard]] uint64_t read(Address address, unsigned size) const {
    const std::byte* const bytes = generic_bytes(warp_, lane_, address, size);
    if (bytes == nullptr) {
      stop_kernel(
          warp_, instruction_, "out-of-bounds",
          describe_thread(warp_, lane_) + " prints from memory that it cannot read",
          "check that the format matches the arguments, and that strings are on the device");
    }
    if (warp_.tracer != nullptr && space_of(address) == Space::local) {
      warp_.tracer->on_print(warp_, instruction_, lane_, address - local_window, size);
    }
    uint64_t value = 0;
    std::memcpy(&value, bytes, size);
    return value;
  }

  [[nodiscard]] std::string string_at(Address address) const {
    if (address == 0) return "(null)";
    std::string text;
    while (const auto letter = static_cast<char>(read(address++, 1))) text += letter;
    return text;
  }

 private:
  [[nodiscard]] std::byte* bytes_of(Field field) const {
    const Slot frame = warp_.launch->kernel.routines[site_.caller].frame;
    return warp_.local_bytes(lane_, warp_.registers.get(frame, lane_) + field.offset);
  }

  Warp& warp_;
  const Instruction& instruction_;
  unsigned lane_;
  const CallSite& site_;
};

/// Formats one printf. Its values lie in a buffer, each aligned to its own size.
class Printer {
 public:
  explicit Printer(const Call& call) : call_(call), values_(call.argument(1)) {}

  std::string text() {
    const std::string format = call_.string_at(call_.argument(0));
    std::string printed;
    for (std::size_t at = 0; at < format.size(); ++at) {
      const std::size_t end = format[at] == '%'
                                  ? format.find_first_not_of("#0- +123456789.*hlzjt", at + 1)
                                  : std::string::npos;
      if (end == std::string::npos) {
        printed += format[at];
      } else {
        printed += conversion(std::string_view(format).substr(at, end - at), format[end]);
        at = end;
      }
    }
    return printed;
  }

  [[nodiscard]] unsigned values_read() const { return count_; }

 private:
  uint64_t next(unsigned size) {
    values_ = (values_ + size - 1) / size * size + size;
    ++count_;
    return call_.read(values_ - size, size);
  }

  template <typename Value>
  static std::string host_format(const std::string& format, Value value) {
    std::array<char, 4096> buffer{};
    std::snprintf(buffer.data(), buffer.size(), format.c_str(), value);
    return buffer.data();
  }

  std::string conversion(std::string_view flags, char letter) {
    std::string format;
    bool is_long = false;
    for (const char flag : flags) {
      if (std::string_view("lzjt").find(flag) != std::string_view::npos) {
        is_long = true;
      } else {
        format += flag == '*' ? std::to_string(static_cast<int>(next(4))) : std::string(1, flag);
      }
    }
    const auto is_one_of = [&](std::string_view letters) {
      return letters.find(letter) != std::string_view::npos;
    };
    if (letter == '%') return "%";
    if (is_one_of("aAeEfFgG")) return host_format(format + letter, from_bits<double>(next(8)));
    if (letter == 's') return host_format(format + letter, call_.string_at(next(8)).c_str());
    if (letter == 'p') return fmt::format("{:#x}", next(8));
    if (!is_one_of("cdiouxX")) return std::string(flags) + letter;
    if (!is_long || letter == 'c') return host_format(format + letter, static_cast<int>(next(4)));
    return host_format(format + "ll" + letter, static_cast<long long>(next(8)));
  }

  const Call& call_;
  Address values_;
  unsigned count_ = 0;
};

void print(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::string& printed = warp.launch->printed;
  for_each_lane(lanes, [&](unsigned lane) {
    if (printed.size() >= most_printed_bytes) {
      if (++warp.launch->dropped_prints < most_dropped_prints) return;
      stop_kernel(
          warp, instruction, "timeout",
          fmt::format("kernel {} floods printf: it filled the 1 MiB buffer, and then made a "
                      "million more calls",
                      warp.launch->kernel.name),
          "let only a few threads print, and look for a loop that never ends");
    }
    const Call call(warp, instruction, lane);
    Printer printer(call);
    printed += printer.text();
    call.set_result(printer.values_read());
    if (printed.size() >= most_printed_bytes)
      printed += "\n[printf's 1 MiB buffer is full: the rest of this launch's output is dropped]\n";
  });
}

void fail_assertion(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const unsigned lane = first_lane(lanes);
  const Call call(warp, instruction, lane);
  stop_kernel(warp, instruction, "assert",
              fmt::format("{} fails the assertion: {}", describe_thread(warp, lane),
                          call.string_at(call.argument(0))),
              "");
}

/// A GPU's allocator also takes more than it is asked for. Here each piece costs a page.
uint64_t heap_cost(uint64_t size) { return std::max<uint64_t>(size, 64); }

void allocate(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Launch& launch = *warp.launch;
  for_each_lane(lanes, [&](unsigned lane) {
    const Call call(warp, instruction, lane);
    const uint64_t size = call.argument(0);
    const bool fits = size <= launch.heap_bytes &&
                      launch.memory.heap_bytes + heap_cost(size) <= launch.heap_bytes;
    const Region* const region =
        fits ? launch.memory.allocate(Region::Kind::device, size) : nullptr;
    call.set_result(region == nullptr ? 0 : region->address);
    if (region == nullptr) return;
    launch.memory.heap_bytes += heap_cost(size);
    launch.tell(&Observer::on_allocate, *region);
  });
}

void free_allocation(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Launch& launch = *warp.launch;
  for_each_lane(lanes, [&](unsigned lane) {
    const Address address = Call(warp, instruction, lane).argument(0);
    if (address == 0) return;
    Region* const region = launch.memory.near(address);
    if (region == nullptr || region->address != address || region->is_freed() ||
        region->kind != Region::Kind::device || region->is_from_host_call()) {
      const bool is_repeat = region != nullptr && region->is_freed();
      stop_kernel(
          warp, instruction, is_repeat ? "use-after-free" : "bad-pointer",
          describe_thread(warp, lane) + (is_repeat ? " frees a buffer a second time"
                                                   : " frees what no kernel got from malloc"),
          "free each pointer once, on the side that allocated it");
    }
    launch.memory.heap_bytes -= heap_cost(region->size);
    launch.tell(&Observer::on_free, *region);
    launch.memory.free(*region);
  });
}

}  // namespace

Handler library_function(std::string_view name, const CallSite& site) {
  if (name == "vprintf" && site.arguments.size() == 2) return print;
  if (name == "__assertfail" && !site.arguments.empty()) return fail_assertion;
  if (name == "malloc" && site.arguments.size() == 1) return allocate;
  if (name == "free" && site.arguments.size() == 1) return free_allocation;
  return nullptr;
}

}  // namespace sim::isa
