/// @file
/// The one socket between the judge and the answer's process. The two take turns on it.
#pragma once

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "course_peer.hpp"

namespace sim::link {

using course::peer::Garbled;
using course::peer::Message;

/// The socket's number in the answer's process.
inline constexpr int answers_socket = 3;

enum class Kind : std::uint8_t {
  call,           ///< Of a proxy, in either direction.
  cuda,           ///< The function's name, its Words, and any bytes that go with them.
  host_function,  ///< The address of a function that was put into a stream, and three arguments.
  reply,          ///< To any of those.
  fetch,          ///< An address; from the answer, also a size and a Touch.
  surroundings,   ///< An address of the answer's, about which the judge asks.
  bytes,          ///< The reply to either.
  event,          ///< A host::Event and an address.
  crash,          ///< A signal and an address.
  stall,          ///< Host code has run for too long.
  finish          ///< The tests are over.
};

/// Why bytes are fetched.
enum class Touch : std::uint8_t { read, write, refresh };

/// The arguments of a C function that takes no floats: six registers, and then the stack.
using Words = std::array<std::uint64_t, 14>;
inline constexpr unsigned register_words = 6;

/// The bytes that go with a launch.
struct LaunchShape {
  std::array<std::uint32_t, 3> grid;
  std::array<std::uint32_t, 3> block;
  std::size_t shared_bytes;
  std::uint64_t stream;
  std::uint32_t is_cooperative;
  std::uint32_t drops_status;  ///< It came from `<<<...>>>`.
};

struct Letter {
  Kind kind{};
  Message body{};
  Message changes{};  ///< What the sender has written to the receiver's memory; see mirror.hpp.
  Message stack{};    ///< From the answer: its calls under way, as offsets into its library.
};

class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  /// If the other process has ended, `receive` will say so.
  void send(const Letter& letter) const {
    Message content;
    content.put(letter.kind).put_bytes(letter.body.bytes());
    content.put_bytes(letter.changes.bytes()).put_bytes(letter.stack.bytes());
    Message framed;
    for (std::string_view rest = framed.put_bytes(content.bytes()).bytes(); !rest.empty();) {
      const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return;
      if (sent > 0) rest.remove_prefix(sent);
    }
  }

  /// Returns nothing if the other process has closed the socket.
  std::optional<Letter> receive() {
    std::uint64_t size = 0;
    if (!wait_for(sizeof size)) return std::nullopt;
    std::memcpy(&size, received_.data(), sizeof size);
    if (size > largest_letter) throw Garbled();
    if (!wait_for(sizeof size + size)) return std::nullopt;
    Message content(std::string_view(received_).substr(sizeof size, size));
    received_.erase(0, sizeof size + size);
    return Letter{content.get<Kind>(), Message(content.get_bytes()), Message(content.get_bytes()),
                  Message(content.get_bytes())};
  }

 private:
  static constexpr std::uint64_t largest_letter = 256 << 20;

  bool wait_for(std::size_t size) {
    while (received_.size() < size) {
      const ssize_t count = recv(socket_, buffer_.data(), buffer_.size(), 0);
      if (count == 0 || (count < 0 && errno != EINTR)) return false;
      if (count > 0) received_.append(buffer_.data(), count);
    }
    return true;
  }

  int socket_;
  std::string received_;
  std::array<char, 1 << 16> buffer_{};
};

}  // namespace sim::link
