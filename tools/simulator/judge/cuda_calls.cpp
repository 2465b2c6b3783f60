// Makes the CUDA calls that the answer's process has passed on.
#include "judge/answer_process.hpp"

extern "C" {
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t, cudaStream_t);
cudaError_t __cudaPopCallConfiguration(dim3*, dim3*, size_t*, cudaStream_t*);
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();
}

namespace sim {
namespace {

/// One call. Its pointers are the answer's, so each passes through AnswerProcess::take.
struct Forwarded {
  AnswerProcess& answer;
  link::Words words;
  std::string_view bytes;
  std::string text{};  ///< For the reply.
  unsigned next_register = 0;
  unsigned next_on_stack = link::register_words;
  cudaMemcpy3DParms box_copy{};

  template <typename T>
  void take(T*& pointer) {
    pointer = static_cast<T*>(answer.take(reinterpret_cast<Address>(pointer)));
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
    constexpr bool is_handle = std::is_same_v<T, cudaStream_t> || std::is_same_v<T, cudaEvent_t>;
    if constexpr (std::is_pointer_v<T> && !is_handle) take(value);
    if constexpr (std::is_same_v<T, cudaPitchedPtr>) take(value.ptr);
    if constexpr (std::is_same_v<T, const cudaMemcpy3DParms*>) {
      if (value == nullptr) return value;
      box_copy = *value;
      take(box_copy.dstPtr.ptr);
      take(box_copy.srcPtr.ptr);
      return &box_copy;
    }
    return value;
  }
};

/// A function, and what calls it with the arguments of its type.
struct Handling {
  std::uint64_t (*run)(Forwarded&, void (*)());
  void (*function)() = nullptr;
};

template <typename Result, typename... Parameters>
std::uint64_t run_plainly(Forwarded& call, void (*function)()) {
  struct InOrder {  // Only between braces are arguments evaluated from left to right.
    InOrder(Result& result, Result (*typed)(Parameters...), Parameters... arguments) {
      result = typed(arguments...);
    }
  };
  Result result{};
  InOrder{result, reinterpret_cast<Result (*)(Parameters...)>(function),
          call.next<Parameters>()...};
  if constexpr (std::is_pointer_v<Result>) {
    call.text = result;
    return 0;
  } else {
    return result;
  }
}

template <typename Result, typename... Parameters>
Handling plain(Result (*function)(Parameters...)) {
  return {run_plainly<Result, Parameters...>, reinterpret_cast<void (*)()>(function)};
}

template <std::uint64_t handle(Forwarded&)>
constexpr Handling special{[](Forwarded& call, void (*)()) { return handle(call); }};

std::vector<Registry::Unit*>& answers_units() {
  static auto& units = *new std::vector<Registry::Unit*>;
  return units;
}

std::uint64_t add_unit(Forwarded& call) {
  exclusively([&](Runtime& state) {
    answers_units().push_back(&state.registry.add_answers_unit(std::string(call.bytes)));
  });
  return answers_units().size() - 1;
}

/// The words are a unit's number, the address that stands for the name on the host, and a size.
template <void (Registry::*add)(Registry::Unit&, void*, const std::string&, std::size_t)>
std::uint64_t announce(Forwarded& call) {
  if (call.words[0] >= answers_units().size()) throw link::Garbled();
  exclusively([&](Runtime& state) {
    (state.registry.*add)(*answers_units()[call.words[0]], call.answer.take(call.words[1]),
                          std::string(call.bytes), call.words[2]);
  });
  return 0;
}

std::uint64_t launch(Forwarded& call) {
  auto [grid, block, shared_bytes, stream, is_cooperative, drops_status] =
      link::Message(call.bytes).get<link::LaunchShape>();
  const auto* const function = call.next<const void*>();
  auto* const given = call.next<void**>();
  std::vector<void*> arguments(exclusively([&](Runtime& state) {
    const Kernel* const kernel = state.registry.kernel_at(function);
    return kernel != nullptr && given != nullptr ? kernel->routines.front().parameters.size() : 0;
  }));
  for (std::size_t i = 0; i < arguments.size(); ++i) call.take(arguments[i] = given[i]);
  dim3 its_grid(grid[0], grid[1], grid[2]), its_block(block[0], block[1], block[2]);
  auto* its_stream = reinterpret_cast<cudaStream_t>(stream);
  if (drops_status != 0) {
    __cudaPushCallConfiguration(its_grid, its_block, shared_bytes, its_stream);
    __cudaPopCallConfiguration(&its_grid, &its_block, &shared_bytes, &its_stream);
  }
  return (is_cooperative != 0 ? cudaLaunchCooperativeKernel : cudaLaunchKernel)(
      function, its_grid, its_block, arguments.empty() ? nullptr : arguments.data(), shared_bytes,
      its_stream);
}

// The words of these two are a stream, the answer's function, and its data.

std::uint64_t launch_host_function(Forwarded& call) {
  const cudaHostFn_t run = [](void* any) {
    const Forwarded& its = *static_cast<Forwarded*>(any);
    its.answer.ask(link::Kind::host_function,
                   link::Message().put(link::Words{its.words[1], its.words[2]}));
  };
  return cudaLaunchHostFunc(call.next<cudaStream_t>(), call.words[1] != 0 ? run : nullptr, &call);
}

std::uint64_t add_callback(Forwarded& call) {
  const cudaStreamCallback_t run = [](cudaStream_t, cudaError_t error, void* any) {
    const Forwarded& its = *static_cast<Forwarded*>(any);
    its.answer.ask(
        link::Kind::host_function,
        link::Message().put(link::Words{its.words[1], its.words[0], error, its.words[2]}));
  };
  return cudaStreamAddCallback(call.next<cudaStream_t>(), call.words[1] != 0 ? run : nullptr, &call,
                               static_cast<unsigned>(call.words[3]));
}

// The toolkit renames some functions by macros, such as cudaGetDeviceProperties in CUDA 12.
#define NAME_OF(function) #function
#define PLAIN(function) \
  { NAME_OF(function), plain(function) }

/// An answer can reach nothing else. `crossing.forwarded` fails if the runtime has a function
/// more.
const std::initializer_list<std::pair<std::string_view, Handling>> handlings = {
    {"__cudaRegisterFatBinary", special<add_unit>},
    {"__cudaRegisterFunction", special<announce<&Registry::add_kernel>>},
    {"__cudaRegisterVar", special<announce<&Registry::add_variable>>},
    {"__cudaRegisterManagedVar", special<announce<&Registry::add_managed_variable>>},
    {"cudaLaunchKernel", special<launch>},
    {"cudaLaunchHostFunc", special<launch_host_function>},
    {"cudaStreamAddCallback", special<add_callback>},
#if CUDART_VERSION >= 12020 && CUDART_VERSION < 13000
    PLAIN(cudaMemAdvise_v2),
    PLAIN(cudaMemPrefetchAsync_v2),
#endif
    // clang-format off
    PLAIN(cudaChooseDevice), PLAIN(cudaDeviceCanAccessPeer), PLAIN(cudaDeviceDisablePeerAccess),
    PLAIN(cudaDeviceEnablePeerAccess), PLAIN(cudaDeviceGetAttribute),
    PLAIN(cudaDeviceGetCacheConfig), PLAIN(cudaDeviceGetLimit), PLAIN(cudaDeviceGetPCIBusId),
    PLAIN(cudaDeviceGetStreamPriorityRange), PLAIN(cudaDeviceReset),
    PLAIN(cudaDeviceSetCacheConfig), PLAIN(cudaDeviceSetLimit), PLAIN(cudaDeviceSynchronize),
    PLAIN(cudaDriverGetVersion), PLAIN(cudaEventCreate), PLAIN(cudaEventCreateWithFlags),
    PLAIN(cudaEventDestroy), PLAIN(cudaEventElapsedTime), PLAIN(cudaEventQuery),
    PLAIN(cudaEventRecord), PLAIN(cudaEventRecordWithFlags), PLAIN(cudaEventSynchronize),
    PLAIN(cudaFree), PLAIN(cudaFreeAsync), PLAIN(cudaFreeHost), PLAIN(cudaFuncGetAttributes),
    PLAIN(cudaFuncSetAttribute), PLAIN(cudaFuncSetCacheConfig), PLAIN(cudaGetDevice),
    PLAIN(cudaGetDeviceCount), PLAIN(cudaGetDeviceFlags), PLAIN(cudaGetDeviceProperties),
    PLAIN(cudaGetErrorName), PLAIN(cudaGetErrorString), PLAIN(cudaGetLastError),
    PLAIN(cudaGetSymbolAddress), PLAIN(cudaGetSymbolSize), PLAIN(cudaHostAlloc),
    PLAIN(cudaHostGetDevicePointer), PLAIN(cudaInitDevice), PLAIN(cudaMalloc),
    PLAIN(cudaDeviceGetDefaultMemPool), PLAIN(cudaDeviceGetMemPool), PLAIN(cudaDeviceSetMemPool),
    PLAIN(cudaMallocFromPoolAsync), PLAIN(cudaMemPoolCreate), PLAIN(cudaMemPoolDestroy),
    PLAIN(cudaMemPoolGetAttribute), PLAIN(cudaMemPoolSetAttribute), PLAIN(cudaMemPoolTrimTo),
    PLAIN(cudaMalloc3D), PLAIN(cudaMallocAsync), PLAIN(cudaMallocHost), PLAIN(cudaMallocManaged),
    PLAIN(cudaMallocPitch), PLAIN(cudaMemAdvise), PLAIN(cudaMemGetInfo),
    PLAIN(cudaMemPrefetchAsync), PLAIN(cudaMemcpy), PLAIN(cudaMemcpy2D), PLAIN(cudaMemcpy2DAsync),
    PLAIN(cudaMemcpy3D), PLAIN(cudaMemcpy3DAsync), PLAIN(cudaMemcpyAsync),
    PLAIN(cudaMemcpyFromSymbol), PLAIN(cudaMemcpyFromSymbolAsync), PLAIN(cudaMemcpyToSymbol),
    PLAIN(cudaMemcpyToSymbolAsync), PLAIN(cudaMemset), PLAIN(cudaMemset2D),
    PLAIN(cudaMemset2DAsync), PLAIN(cudaMemset3D), PLAIN(cudaMemset3DAsync),
    PLAIN(cudaMemsetAsync), PLAIN(cudaOccupancyMaxActiveBlocksPerMultiprocessor),
    PLAIN(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags), PLAIN(cudaPeekAtLastError),
    PLAIN(cudaPointerGetAttributes), PLAIN(cudaProfilerStart), PLAIN(cudaProfilerStop),
    PLAIN(cudaRuntimeGetVersion), PLAIN(cudaSetDevice), PLAIN(cudaSetDeviceFlags),
    PLAIN(cudaStreamAttachMemAsync), PLAIN(cudaStreamCreate), PLAIN(cudaStreamCreateWithFlags),
    PLAIN(cudaStreamCreateWithPriority), PLAIN(cudaStreamDestroy), PLAIN(cudaStreamGetFlags),
    PLAIN(cudaStreamGetId), PLAIN(cudaStreamGetPriority), PLAIN(cudaStreamIsCapturing),
    PLAIN(cudaStreamQuery), PLAIN(cudaStreamSynchronize), PLAIN(cudaStreamWaitEvent)};
// clang-format on

#undef PLAIN
#undef NAME_OF

}  // namespace

link::Message serve_cuda_call(AnswerProcess& answer, const std::string& name,
                              link::Message& request) {
  Forwarded call{answer, request.get<link::Words>(), request.get_bytes()};
  for (const auto& [known, handling] : handlings) {
    if (known != name) continue;
    const std::uint64_t result = handling.run(call, handling.function);
    return link::Message().put(result).put_bytes(call.text);
  }
  missing_function(name.c_str());
}

}  // namespace sim
