/// @file
/// What cmake/Proxies.cmake makes a lab's table of entries from.
#pragma once

#include "proxies/shown.hpp"

namespace course::proxy {

template <bool is_member, typename Result, typename... Parameters>
struct Signature {};

/// Finds the type of the overload that has these parameters. `this` becomes the first.
template <typename... Parameters>
struct Taking {
  template <typename Result>
  static Signature<false, Result, Parameters...> of(Result (*)(Parameters...));

  template <typename Result, typename Owner>
  static Signature<true, Result, Owner&, Parameters...> of(Result (Owner::*)(Parameters...));

  template <typename Result, typename Owner>
  static Signature<true, Result, const Owner&, Parameters...> of_const(
      Result (Owner::*)(Parameters...) const);
};

template <std::uint32_t number, typename... Arguments>
void announce(bool has_object, const Arguments&... arguments) {
  if (side.shows_calls) print_call(side.entries[number].symbol, has_object, {shown(arguments)...});
}

template <std::uint32_t number, bool is_member, typename Result, typename... Parameters>
Entry function_entry(const char* symbol, Signature<is_member, Result, Parameters...> /*type*/) {
  Result (*const proxy)(Parameters...) = [](Parameters... arguments) {
    announce<number>(is_member, arguments...);
    return Calls<Result(Parameters...)>::call({Target::Kind::entry, number},
                                              std::forward<Parameters>(arguments)...);
  };
  return {reinterpret_cast<void*>(proxy), Calls<Result(Parameters...)>::serve, symbol, nullptr,
          nullptr};
}

/// The object is made in the answer's process, and the judge's variable becomes its stand-in.
template <std::uint32_t number, typename Owner, typename... Parameters>
Entry constructor_entry(const char* symbol) {
  using Constructor = void (*)(void*, Parameters...);
  const Constructor proxy = [](void* place, Parameters... arguments) {
    announce<number>(false, arguments...);
    Parcel request = request_for({Target::Kind::entry, number});
    (put_argument<Parameters>(request, arguments), ...);
    Parcel reply = send(request);
    get_object(reply, class_of<Owner>, place);
  };
  const Serve serve = [](void* constructor, Parcel& request, Parcel& reply) {
    const auto construct = [&](Parameters... arguments) {
      void* const object = operator new(sizeof(Owner));
      reinterpret_cast<Constructor>(constructor)(object, std::forward<Parameters>(arguments)...);
      put_object(reply, object, class_of<Owner>,
                 [](void* any) { static_cast<Owner*>(any)->~Owner(); });
    };
    Calls<void(Parameters...)>::serve_with(construct, request, reply);
  };
  return {reinterpret_cast<void*>(proxy), serve, symbol, nullptr, nullptr};
}

template <std::uint32_t number, typename Owner, auto method, typename Result,
          typename... Parameters>
Entry virtual_entry_with() {
  using Virtual = Calls<Result(Owner&, Parameters...)>;
  const typename Virtual::Pointer proxy = [](Owner& object, Parameters... arguments) {
    return Virtual::call({Target::Kind::entry, number}, object,
                         std::forward<Parameters>(arguments)...);
  };
  const Serve serve = [](void*, Parcel& request, Parcel& reply) {
    const auto call = [](Owner& object, Parameters... arguments) {
      return (object.*method)(std::forward<Parameters>(arguments)...);
    };
    Virtual::serve_with(call, request, reply);
  };
  // A pointer to a virtual function holds 1 more than its offset in the table.
  const auto slot = [] {
    const auto pointer = method;
    std::size_t offset = 0;
    std::memcpy(&offset, &pointer, sizeof offset);
    return offset / sizeof(void*);
  };
  return {reinterpret_cast<void*>(proxy), serve, nullptr, &class_of<Owner>.type, slot};
}

template <std::uint32_t number, typename Owner, auto method, typename Result, typename Base,
          typename... Parameters>
Entry virtual_entry(Result (Base::*)(Parameters...)) {
  return virtual_entry_with<number, Owner, method, Result, Parameters...>();
}

template <std::uint32_t number, typename Owner, auto method, typename Result, typename Base,
          typename... Parameters>
Entry virtual_entry(Result (Base::*)(Parameters...) const) {
  return virtual_entry_with<number, Owner, method, Result, Parameters...>();
}

}  // namespace course::proxy
