/// @file
/// The part of the proxies that needs no types: what one process may call or touch in the other.
/// The judge and the answer's process run the same code. docs/internals/judge.md has the design.
#pragma once

#include <course_peer.hpp>

#include <functional>
#include <memory>
#include <span>
#include <typeinfo>
#include <vector>

namespace course::proxy {

using course::peer::Garbled;
using course::peer::Message;

/// The arguments of a call, or its result.
struct Parcel : Message {
  /// Bytes of the judge's, and the copy that the answer has for the length of a call.
  std::vector<std::span<char>> loans;
  /// What follows the call, in the order of the arguments. In the called process each one writes
  /// what was changed into the reply, and in the caller each reads it.
  std::vector<std::function<void(Parcel& reply)>> afterwards;
  std::vector<std::shared_ptr<void>> kept;  ///< What the arguments refer to.
  const Parcel* arguments = nullptr;        ///< In a reply.

  template <typename T>
  T& keep(T value) {
    auto* const copy = new T(std::move(value));
    kept.emplace_back(copy, [](void* any) { delete static_cast<T*>(any); });
    return *copy;
  }
};

/// Takes the arguments from `request`, calls `function`, and puts the result into `reply`.
using Serve = void (*)(void* function, Parcel& request, Parcel& reply);

/// A host function, constructor or virtual function of the contract.
struct Entry {
  void* proxy;  ///< Calls it in the other process. The judge's symbol jumps through this.
  Serve serve;
  const char* symbol;           ///< What the answer defines; null for a virtual function.
  const std::type_info* owner;  ///< The class of a virtual function.
  std::size_t (*slot)();        ///< And its place in that class's table.
};

/// Which function a call is for.
struct Target {
  enum class Kind : std::uint32_t { entry, lent_function, destructor } kind;
  std::uint32_t number;
};

/// One process's side of the link.
struct Side {
  course::peer::Peer* peer = nullptr;
  std::span<const Entry> entries;
  /// Only the judge has these three. One starts the answer, and one returns the array that holds a
  /// pointer into the tests' own memory. With the last, calls are printed.
  void (*start)() = nullptr;
  std::span<char> (*array_around)(const void* pointer) = nullptr;
  bool shows_calls = false;

  bool is_judge() const { return start != nullptr; }
};

extern Side side;

/// The table that cmake/Proxies.cmake has written for the lab.
std::span<const Entry> contract_entries();

/// Starts a request.
Parcel request_for(Target target);

/// Sends the request and returns the reply, whose result comes next. Throws what the callee threw.
Parcel send(Parcel& request);

/// The course::peer::Server of both sides.
Message serve_request(Message request);

/// @name Pointers to plain data. Device and pinned memory cross as addresses.
/// @{
void put_pointer(Parcel& parcel, const void* pointer);
void* get_pointer(Parcel& parcel);
/// @}

/// Lets the other process call `function`, and returns its number. With `parcel`, that holds only
/// as long as the parcel lives.
std::uint32_t lend_function(void* function, Serve serve, Parcel* parcel = nullptr);

/// What a stand-in needs to know about the class of an object in the other process.
struct Class {
  const std::type_info& type;
  std::size_t size;
  bool is_polymorphic;
};

/// @name Objects stay in their process, and the other gets a stand-in.
/// @{
void put_object(Parcel& parcel, const void* object, const Class& its_class,
                void (*destroy)(void*) = nullptr);
/// A new stand-in is made in `place`, if that is given.
void* get_object(Parcel& parcel, const Class& its_class, void* place = nullptr);
/// @}

/// @name An exception crosses as its kind and its text, and is itself again when it comes back.
/// @{
void put_current_exception(Message& reply);
[[noreturn]] void throw_exception_in(Message& reply);
/// Whether the exception being handled came from the other process.
bool is_handling_foreign_exception();
/// @}

}  // namespace course::proxy

/// What the judge has in place of the destructor of a class that the answer defines.
extern "C" void course_destroy_stand_in(void* object);
