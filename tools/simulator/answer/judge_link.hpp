/// @file
/// The answer's end of the link. This process holds nothing of the tests, and nothing in it is
/// trusted: the judge checks all that arrives.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "link/mirror.hpp"

namespace sim::answer {

/// Memory from `cudaHostRegister`. The device sees a pinned twin, which is kept equal to it.
struct Registered {
  char* start;
  Address twin;
  std::string before;  ///< What both held at the last call or reply.
};

class JudgeLink final : public course::peer::Peer {
 public:
  link::Message call(const link::Message& request) override {
    return ask(link::Kind::call, request);
  }
  std::optional<std::uint64_t> give(const void* pointer) override;
  void* take(std::uint64_t address) override;
  [[nodiscard]] bool is_on_device(const void* pointer) const override {
    return is_device_address(reinterpret_cast<Address>(pointer));
  }
  std::string_view peek(const void* /*pointer*/) override { return {}; }

  /// Tells the judge that this process has started.
  void greet();

  /// Sends a letter, and serves the judge until it replies. Any thread may do this.
  link::Message ask(link::Kind kind, const link::Message& body);

  /// Opens the pinned page that `instruction` has touched.
  void fetch_page(Address address, link::Touch touch, Address instruction);

  /// Tells of a crash or a stall at `instruction`. The judge then ends this process.
  [[noreturn]] void give_up(link::Kind kind, const link::Message& body, Address instruction);

  course::peer::Server server = nullptr;
  std::string library;                       ///< The answer's.
  std::atomic<std::uint64_t> crossings = 0;  ///< How many letters have been sent.
  std::recursive_mutex turn;                 ///< Held from a letter until the judge's next.
  std::vector<Registered> registered;        ///< Use it only during a turn.

 private:
  link::Letter receive();
  link::Letter exchange(link::Kind kind, const link::Message& body);
  std::string fetch(Address address, std::uint64_t size, link::Touch touch,
                    Address instruction = 0);
  link::Message stack(Address exact_instruction = 0);

  link::Channel channel_{link::answers_socket};
  link::Mirror mirror_;
  Address code_start_ = 0;  ///< Of the answer's library.
  Address code_end_ = 0;
};

/// It is never destroyed, since destructors of the answer's statics call CUDA too.
JudgeLink& judge();

/// Has crashes, endless loops and touches of pinned memory told to the judge.
void watch_host_code(std::uint64_t seconds_between_calls);

/// Gives up every system call that computing does not need. From then on, this process can open
/// only `library`, once, and can neither start nor reach another.
void seal(const char* library);

}  // namespace sim::answer
