/// @file
/// The arguments of a CUDA call that the answer's process has passed on.
#pragma once

#include <cstring>

#include "judge/answer_process.hpp"

namespace sim {

/// A function of the answer's that is put into a stream or a graph. It is never freed, since a
/// graph may call it at any time.
struct AnswersFunction {
  AnswerProcess& answer;
  link::Words words;  ///< Its address, and its arguments.

  static void run(void* any) {
    const AnswersFunction& self = *static_cast<AnswersFunction*>(any);
    self.answer.ask(link::Kind::host_function, link::Message().put(self.words));
  }
};

/// One call. Its pointers are the answer's, so each passes through AnswerProcess::take: also those
/// inside a struct, which is copied for that.
struct Forwarded {
  AnswerProcess& answer;
  link::Words words;
  std::string_view bytes;
  std::string text{};  ///< For the reply.
  unsigned next_register = 0;
  unsigned next_on_stack = link::register_words;
  std::tuple<cudaMemcpy3DParms, cudaMemsetParams, cudaKernelNodeParams, cudaHostNodeParams,
             cudaResourceDesc>
      copies{};
  std::vector<void*> arguments{};  ///< Of a kernel.

  template <typename T>
  void take(T*& pointer) {
    pointer = static_cast<T*>(answer.take(reinterpret_cast<Address>(pointer)));
  }

  /// `function` and `given` have been taken. Null if there are no arguments.
  void** take_arguments(const void* function, void** given) {
    arguments.resize(exclusively([&](Runtime& state) {
      const Kernel* const kernel = state.registry.kernel_at(function);
      return kernel != nullptr && given != nullptr ? kernel->routines.front().parameters.size() : 0;
    }));
    for (std::size_t i = 0; i < arguments.size(); ++i) take(arguments[i] = given[i]);
    return arguments.empty() ? nullptr : arguments.data();
  }

  void take_members(cudaMemcpy3DParms& copy) {
    take(copy.dstPtr.ptr);
    take(copy.srcPtr.ptr);
    take(copy.dstArray);
    take(copy.srcArray);
  }

  void take_members(cudaMemsetParams& set) { take(set.dst); }

  /// Every member of the union begins with its pointer.
  void take_members(cudaResourceDesc& resource) { take(resource.res.linear.devPtr); }

  void take_members(cudaKernelNodeParams& launch) {
    take(launch.func);
    take(launch.kernelParams);
    launch.kernelParams = take_arguments(launch.func, launch.kernelParams);
  }

  void take_members(cudaHostNodeParams& call) {
    if (call.fn == nullptr) return;
    const link::Words its{reinterpret_cast<Address>(call.fn),
                          reinterpret_cast<Address>(call.userData)};
    call = {AnswersFunction::run, new AnswersFunction{answer, its}};
  }

  /// The next argument, from where the x86-64 calling convention puts it.
  template <typename T>
  T next() {
    static_assert(sizeof(T) <= 8 || sizeof(T) > 16);
    const bool is_in_register = sizeof(T) <= 8 && next_register < link::register_words;
    unsigned& position = is_in_register ? next_register : next_on_stack;
    T value;
    std::memcpy(&value, &words[position], sizeof(T));
    position += (sizeof(T) + 7) / 8;
    constexpr bool is_handle = std::is_same_v<T, cudaStream_t> || std::is_same_v<T, cudaEvent_t> ||
                               std::is_same_v<T, cudaGraph_t> ||
                               std::is_same_v<T, cudaGraphExec_t> ||
                               std::is_same_v<T, cudaGraphNode_t>;
    if constexpr (std::is_pointer_v<T> && !is_handle) take(value);
    if constexpr (std::is_same_v<T, cudaPitchedPtr>) take(value.ptr);
    using Struct = std::remove_const_t<std::remove_pointer_t<T>>;
    if constexpr (requires(Struct * any) { take_members(*any); }) {
      static_assert(std::is_same_v<T, const Struct*>, "a result would not reach the answer");
      if (value == nullptr) return value;
      take_members(std::get<Struct>(copies) = *value);
      return &std::get<Struct>(copies);
    }
    return value;
  }
};

}  // namespace sim
