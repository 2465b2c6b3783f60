/// @file
/// How a value of each type crosses to the other process, and how a function is called there.
#pragma once

#include "proxies/members.hpp"
#include "proxies/parcel.hpp"

#include <array>
#include <utility>

namespace course::proxy {

/// Whether objects of this class stay in their own process. So do those whose constructor is a
/// task.
template <typename T>
constexpr bool stays = std::is_polymorphic_v<T>;

/// Such as `cudaStream_t`, which points to a type that is never defined.
template <typename T>
concept Handle = std::is_class_v<T> && !requires {
  sizeof(T);
};

template <typename T>
concept Sequence = requires(T all) {
  all.resize(1);
  all.data();
};

/// `typeid(T)` itself may be defined only in the answer.
template <typename T>
constexpr Class class_of{typeid(std::type_identity<T>), sizeof(T), std::is_polymorphic_v<T>};

template <typename T>
void put(Parcel& parcel, const T& value);

template <typename T>
void get(Parcel& parcel, T& value);

/// The called function gets a copy of `value`, and its changes come back.
template <typename T>
void put_referred(Parcel& parcel, T& value) {
  using Bare = std::remove_const_t<T>;
  if constexpr (stays<Bare>) {
    put_object(parcel, &value, class_of<Bare>);
  } else {
    put(parcel, value);
    if constexpr (!std::is_const_v<T>) {
      parcel.afterwards.emplace_back([&value](Parcel& reply) { get(reply, value); });
    }
  }
}

template <typename T>
T& get_referred(Parcel& parcel) {
  using Bare = std::remove_const_t<T>;
  if constexpr (stays<Bare>) {
    void* const object = get_object(parcel, class_of<Bare>);
    if (object == nullptr) throw Garbled();
    return *static_cast<T*>(object);
  } else {
    Bare& value = parcel.keep(Bare{});
    get(parcel, value);
    if constexpr (!std::is_const_v<T>) {
      parcel.afterwards.emplace_back([&value](Parcel& reply) { put(reply, value); });
    }
    return value;
  }
}

template <typename T>
void put_argument(Parcel& parcel, std::remove_reference_t<T>& value) {
  if constexpr (std::is_lvalue_reference_v<T>) {
    put_referred(parcel, value);
  } else {
    put(parcel, value);
  }
}

template <typename T>
T get_argument(Parcel& parcel) {
  if constexpr (std::is_lvalue_reference_v<T>) {
    return get_referred<std::remove_reference_t<T>>(parcel);
  } else {
    auto& value = parcel.keep(std::remove_cvref_t<T>{});
    get(parcel, value);
    return std::move(value);
  }
}

template <typename Signature>
struct Calls;

template <typename Result, typename... Parameters>
struct Calls<Result(Parameters...)> {
  using Pointer = Result (*)(Parameters...);
  static_assert(!std::is_reference_v<Result>, "a task must return a value or a pointer");

  static Result call(Target target, Parameters... arguments) {
    Parcel request = request_for(target);
    (put_argument<Parameters>(request, arguments), ...);
    Parcel reply = send(request);
    if constexpr (!std::is_void_v<Result>) return get_argument<Result>(reply);
  }

  template <typename Function>
  static void serve_with(const Function& function, Parcel& request, Parcel& reply) {
    struct InOrder {  // Only between braces are arguments evaluated from left to right.
      InOrder(const Function& callee, [[maybe_unused]] Parcel& result, Parameters... arguments) {
        if constexpr (std::is_void_v<Result>) {
          callee(std::forward<Parameters>(arguments)...);
        } else {
          put(result, callee(std::forward<Parameters>(arguments)...));
        }
      }
    };
    static_cast<void>(request);
    InOrder{function, reply, get_argument<Parameters>(request)...};
  }

  static void serve(void* function, Parcel& request, Parcel& reply) {
    serve_with(reinterpret_cast<Pointer>(function), request, reply);
  }

  // A function pointer holds no data, so each foreign function gets one of these relays. They have
  // the same numbers on the sending side.

  static constexpr std::size_t most_relays = 16;
  static inline std::array<Pointer, most_relays> lent{};
  static inline std::array<std::uint32_t, most_relays> numbers_lent{};
  static inline std::array<std::uint32_t, most_relays> numbers_borrowed{};

  template <std::size_t index>
  static Result relay(Parameters... arguments) {
    return call({Target::Kind::lent_function, numbers_borrowed[index]},
                std::forward<Parameters>(arguments)...);
  }

  static void put_function(Parcel& parcel, Pointer function) {
    std::size_t index = function == nullptr ? most_relays : 0;
    while (index < most_relays && lent[index] != nullptr && lent[index] != function) ++index;
    parcel.put(index);
    if (function == nullptr) return;
    if (std::exchange(lent.at(index), function) == nullptr) {
      numbers_lent[index] = lend_function(reinterpret_cast<void*>(function), serve);
    }
    parcel.put(numbers_lent[index]);
  }

  static Pointer get_function(Parcel& parcel) {
    const auto index = parcel.get<std::size_t>();
    if (index >= most_relays) return nullptr;
    numbers_borrowed[index] = parcel.get<std::uint32_t>();
    return [index]<std::size_t... all>(std::index_sequence<all...>) {
      return std::array<Pointer, most_relays>{relay<all>...}[index];
    }
    (std::make_index_sequence<most_relays>());
  }
};

template <typename Signature>
void put_closure(Parcel& parcel, const std::function<Signature>& function) {
  const Serve serve = [](void* any, Parcel& request, Parcel& reply) {
    Calls<Signature>::serve_with(*static_cast<std::function<Signature>*>(any), request, reply);
  };
  parcel.put<char>(function != nullptr).put(lend_function(&parcel.keep(function), serve, &parcel));
}

template <typename Signature>
void get_closure(Parcel& parcel, std::function<Signature>& function) {
  const bool is_set = parcel.get<char>() != 0;
  const Target target{Target::Kind::lent_function, parcel.get<std::uint32_t>()};
  if (!is_set) return;
  function = [target]<typename... A>(A&&... arguments) {
    return Calls<Signature>::call(target, std::forward<A>(arguments)...);
  };
}

/// A pointer to a struct that holds pointers is taken for a reference, unless it is to the device.
template <typename T>
void put_pointee(Parcel& parcel, T* pointer) {
  if constexpr (std::is_function_v<T>) {
    Calls<T>::put_function(parcel, pointer);
  } else if constexpr (Handle<T>) {
    parcel.put(pointer);
  } else if constexpr (stays<std::remove_const_t<T>>) {
    put_object(parcel, pointer, class_of<std::remove_const_t<T>>);
  } else if constexpr (is_plain<T>()) {
    put_pointer(parcel, const_cast<std::remove_cv_t<T>*>(pointer));
  } else {
    const bool is_on_host = pointer != nullptr && !side.peer->is_on_device(pointer);
    parcel.put<char>(is_on_host);
    is_on_host ? put_referred(parcel, *pointer) : put_pointer(parcel, pointer);
  }
}

template <typename T>
T* get_pointee(Parcel& parcel) {
  if constexpr (std::is_function_v<T>) {
    return Calls<T>::get_function(parcel);
  } else if constexpr (Handle<T>) {
    return parcel.get<T*>();
  } else if constexpr (stays<std::remove_const_t<T>>) {
    return static_cast<T*>(get_object(parcel, class_of<std::remove_const_t<T>>));
  } else if constexpr (is_plain<T>()) {
    return static_cast<T*>(get_pointer(parcel));
  } else {
    if (parcel.get<char>() != 0) return &get_referred<T>(parcel);
    void* const pointer = get_pointer(parcel);
    if (pointer != nullptr && !side.peer->is_on_device(pointer)) throw Garbled();
    return static_cast<T*>(pointer);
  }
}

template <typename T>
void put(Parcel& parcel, const T& value) {
  if constexpr (std::is_pointer_v<T>) {
    put_pointee(parcel, value);
  } else if constexpr (is_plain<T>()) {
    T copy{};
    std::memcpy(static_cast<void*>(&copy), &value, sizeof(T));
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&copy);  // It may hold anything that was on the stack.
#endif
    parcel.put(copy);
  } else if constexpr (Sequence<T>) {
    parcel.put(value.size());
    for (const auto& element : value) put(parcel, element);
  } else if constexpr (std::is_array_v<T>) {
    for (const auto& element : value) put(parcel, element);
  } else if constexpr (has_members<T>) {
    with_members(value, [&](const auto&... members) { (put(parcel, members), ...); });
  } else if constexpr (requires { value.first, value.second; }) {
    put(parcel, value.first);
    put(parcel, value.second);
  } else {
    static_assert(
        requires { value.target_type(); },
        "a contract cannot pass this type; docs/instructors/extending.md lists those it can");
    put_closure(parcel, value);
  }
}

template <typename T>
void get(Parcel& parcel, T& value) {
  if constexpr (std::is_pointer_v<T>) {
    value = get_pointee<std::remove_pointer_t<T>>(parcel);
  } else if constexpr (std::is_same_v<T, bool>) {
    value = parcel.get<char>() != 0;
  } else if constexpr (is_plain<T>()) {
    std::memcpy(static_cast<void*>(&value), parcel.get<std::array<char, sizeof(T)>>().data(),
                sizeof(T));
  } else if constexpr (Sequence<T>) {
    const auto size = parcel.get<std::size_t>();
    if (size > parcel.bytes().size()) throw Garbled();
    value.resize(size);
    for (auto& element : value) get(parcel, element);
  } else if constexpr (std::is_array_v<T>) {
    for (auto& element : value) get(parcel, element);
  } else if constexpr (has_members<T>) {
    with_members(value, [&](auto&... members) { (get(parcel, members), ...); });
  } else if constexpr (requires { value.first, value.second; }) {
    get(parcel, value.first);
    get(parcel, value.second);
  } else {
    get_closure(parcel, value);
  }
}

}  // namespace course::proxy
