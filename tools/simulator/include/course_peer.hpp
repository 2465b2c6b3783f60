/// @file
/// How the judge and the answer's process reach each other. The proxies in tools/proxies
/// use this on both sides. docs/internals/judge.md describes the design.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace course::peer {

/// The other process sent something that its side of the link never writes.
struct Garbled : std::runtime_error {
  Garbled() : std::runtime_error("host code has damaged the link to the tests") {}
};

/// Values that are read in the order in which they were written.
class Message {
 public:
  Message() = default;
  explicit Message(std::string_view bytes) : bytes_(bytes) {}

  template <typename T>
  Message& put(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
    return *this;
  }

  Message& put_bytes(std::string_view bytes) {
    put<std::uint64_t>(bytes.size());
    bytes_ += bytes;
    return *this;
  }

  /// @throws Garbled if the message is too short.
  template <typename T>
  T get() {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);
    T value{};
    std::memcpy(static_cast<void*>(&value), next(sizeof(T)).data(), sizeof(T));
    return value;
  }

  /// The view lasts as long as the message is unchanged.
  std::string_view get_bytes() { return next(get<std::uint64_t>()); }

  [[nodiscard]] bool is_over() const { return read_ == bytes_.size(); }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string_view next(std::uint64_t size) {
    if (size > bytes_.size() - read_) throw Garbled();
    read_ += size;
    return {bytes_.data() + read_ - size, size};
  }

  std::string bytes_;
  std::size_t read_ = 0;
};

/// The other process.
class Peer {
 public:
  /// Has its Server answer `request`. Until then, this process serves the other.
  virtual Message call(const Message& request) = 0;

  /// Returns the address to send for `pointer`, and lets the other process use that buffer. The
  /// judge's ordinary memory has no such address: it can only be copied.
  virtual std::optional<std::uint64_t> give(const void* pointer) = 0;

  /// Returns the pointer to use for an address that was sent.
  virtual void* take(std::uint64_t address) = 0;

  /// Whether only the device can follow `pointer`.
  [[nodiscard]] virtual bool is_on_device(const void* pointer) const = 0;

  /// In the judge, returns the bytes from `pointer` to the end of its device buffer, if it has one.
  virtual std::string_view peek(const void* pointer) = 0;

 protected:
  ~Peer() = default;
};

/// Answers a call. It must not throw.
using Server = Message (*)(Message request);

}  // namespace course::peer

extern "C" {

/// In the simulator: starts the program `host`, which loads the answer's `library`. If the answer
/// crashes, `before_crash` is called before the fault is reported.
void course_sim_start_answer(const char* host, const char* library, course::peer::Server server,
                             void (*before_crash)(), course::peer::Peer** answer);

/// In the simulator: returns the start of the tests' local or static variable that holds `pointer`,
/// and sets `size`. In a struct, it is the member. Null if there is none.
char* course_sim_variable_around(const void* pointer, std::size_t* size);

/// The whole life of that program, which passes on its arguments.
[[noreturn]] void course_answer_run(char** arguments, course::peer::Server server,
                                    course::peer::Peer** judge);
}
