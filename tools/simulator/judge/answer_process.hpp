/// @file
/// The judge's end of the link: it starts the answer's process, and serves its requests.
#pragma once

#include <sys/types.h>

#include "judge/answer_memory.hpp"

namespace sim {

class AnswerProcess final : public course::peer::Peer, public Guest {
 public:
  AnswerProcess(int socket, course::peer::Server server, void (*before_crash)())
      : channel_(socket), server_(server), before_crash_(before_crash) {}

  /// Returns when the answer's global variables have been made.
  void start(const char* host, const char* library, int its_socket);

  link::Message call(const link::Message& request) override;
  std::optional<std::uint64_t> give(const void* pointer) override;
  void* take(std::uint64_t address) override;
  [[nodiscard]] bool is_on_device(const void* pointer) const override {
    return is_device_address(reinterpret_cast<Address>(pointer));
  }
  std::string_view peek(const void* pointer) override;

  bool fetch_page(Address address) override;
  host::Surroundings surroundings_of(Address address) override;
  void finish() override;
  void blame(Fault& fault) const override;

  /// Sends a request that runs the answer's code, and serves that code until it has replied.
  link::Message ask(link::Kind kind, const link::Message& body);

 private:
  link::Message await(link::Kind wanted);
  void serve(link::Letter& letter);
  void store_changes(link::Message& changes);
  void follow_ending();

  link::Channel channel_;
  course::peer::Server server_;
  void (*before_crash_)();
  pid_t process_ = 0;
  bool is_finishing_ = false;
  AnswerMemory memory_;
  link::Mirror mirror_;
  std::map<Address, AnswerStack> touched_at_;  ///< For each pinned page that the answer has open.
};

/// Makes the CUDA call that `request` describes, and returns the reply.
link::Message serve_cuda_call(AnswerProcess& answer, const std::string& name,
                              link::Message& request);

}  // namespace sim
