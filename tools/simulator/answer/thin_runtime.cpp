// The CUDA runtime of the answer's process. Most functions send their arguments to the judge just
// as they are: RuntimeSymbols.cmake writes those. The ones here need more than that.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <set>
#include <utility>

#include "answer/judge_link.hpp"
#include "host/watch.hpp"

namespace sim::answer {
namespace {

template <typename T>
std::uint64_t word(T* pointer) {
  return reinterpret_cast<std::uint64_t>(pointer);
}

link::Message ask_cuda(const char* name, link::Words words, std::string_view bytes = {}) {
  for (std::uint64_t& any : words) any = judge().give(reinterpret_cast<void*>(any)).value_or(any);
  return judge().ask(link::Kind::cuda, link::Message().put_bytes(name).put(words).put_bytes(bytes));
}

const char* text_of(const char* function, cudaError_t error) {
  link::Message reply = ask_cuda(function, {error});
  reply.get<std::uint64_t>();
  const std::lock_guard lock(judge().turn);
  static auto& texts = *new std::set<std::string>;
  return texts.emplace(reply.get_bytes()).first->c_str();
}

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
};

/// `<<<...>>>` pushes its configuration before it evaluates the arguments, which may launch too.
thread_local std::array<Configuration, 32> configurations{};
thread_local std::size_t pushed = 0;
thread_local bool drops_status = false;

cudaError_t launch(const void* function, const Configuration& given, void** arguments,
                   bool is_cooperative = false) {
  host::has_launched = true;
  const link::LaunchShape shape{{given.grid.x, given.grid.y, given.grid.z},
                                {given.block.x, given.block.y, given.block.z},
                                given.shared_bytes,
                                word(given.stream),
                                is_cooperative,
                                std::exchange(drops_status, false)};
  return ask_cuda("cudaLaunchKernel", {word(function), word(arguments)},
                  link::Message().put(shape).bytes())
      .get<cudaError_t>();
}

}  // namespace

std::uint64_t forward(const char* name, const std::uint64_t* registers,
                      const std::uint64_t* stack) {
  // A program that polls may well read a clock meanwhile.
  if (std::string_view(name).find("Query") != std::string_view::npos) host::has_launched = false;
  link::Words words{};
  std::copy_n(registers, link::register_words, words.begin());
  std::copy_n(stack, words.size() - link::register_words, words.begin() + link::register_words);
  return ask_cuda(name, words).get<std::uint64_t>();
}

}  // namespace sim::answer

using sim::answer::ask_cuda, sim::answer::judge, sim::answer::word;

#pragma GCC visibility push(default)
extern "C" {

/// The wrapper's second word points at the container, whose second word is the size of the rest.
std::uint64_t __cudaRegisterFatBinary(const std::uint64_t* const* wrapper) {
  const std::string_view container(reinterpret_cast<const char*>(wrapper[1]), 16 + wrapper[1][1]);
  return ask_cuda(__func__, {}, container).get<std::uint64_t>();
}

void __cudaRegisterFatBinaryEnd(std::uint64_t /*unit*/) {}
void __cudaUnregisterFatBinary(std::uint64_t /*unit*/) {}
char __cudaInitModule(std::uint64_t /*unit*/) { return 1; }

void __cudaRegisterFunction(std::uint64_t unit, void* on_host, void* /*device*/, const char* name) {
  ask_cuda(__func__, {unit, word(on_host)}, name);
}

void __cudaRegisterVar(std::uint64_t unit, void* on_host, void* /*device*/, const char* name,
                       int /*is_extern*/, std::size_t size) {
  sim::host::add_placeholder(on_host, size);
  ask_cuda(__func__, {unit, word(on_host), size}, name);
}

void __cudaRegisterManagedVar(std::uint64_t unit, void* on_host, void* /*device*/,
                              const char* name) {
  ask_cuda(__func__, {unit, word(on_host)}, name);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  sim::answer::configurations.at(sim::answer::pushed++) = {grid, block, shared_bytes, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  if (sim::answer::pushed == 0) return cudaErrorMissingConfiguration;
  const sim::answer::Configuration& last = sim::answer::configurations[--sim::answer::pushed];
  *grid = last.grid;
  *block = last.block;
  *shared_bytes = last.shared_bytes;
  *stream = last.stream;
  sim::answer::drops_status = true;
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void** handle, const void* function) {
  *handle = function;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                               size_t shared_bytes, cudaStream_t stream) {
  return sim::answer::launch(handle, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return sim::answer::launch(function, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes,
                                        cudaStream_t stream) {
  return sim::answer::launch(function, {grid, block, shared_bytes, stream}, arguments, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* given, const void* function,
                                void** arguments) {
  if (given == nullptr) return cudaErrorInvalidValue;
  const bool is_cooperative =
      std::any_of(given->attrs, given->attrs + given->numAttrs, [](const auto& attribute) {
        return attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
      });
  return sim::answer::launch(
      function, {given->gridDim, given->blockDim, given->dynamicSmemBytes, given->stream},
      arguments, is_cooperative);
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

const char* cudaGetErrorName(cudaError_t error) { return sim::answer::text_of(__func__, error); }
const char* cudaGetErrorString(cudaError_t error) { return sim::answer::text_of(__func__, error); }

cudaError_t cudaHostRegister(void* start, size_t size, unsigned /*flags*/) {
  if (start == nullptr || size == 0 || sim::is_device_address(word(start)) ||
      sim::is_pinned_address(word(start))) {
    return cudaErrorInvalidValue;
  }
  const std::lock_guard lock(judge().turn);
  for (const sim::answer::Registered& known : judge().registered) {
    if (word(start) < word(known.start) + known.before.size() &&
        word(known.start) < word(start) + size) {
      return cudaErrorHostMemoryAlreadyRegistered;
    }
  }
  void* twin = nullptr;
  const cudaError_t status = cudaHostAlloc(&twin, size, 0);
  if (status != cudaSuccess) return status;
  judge().registered.push_back({static_cast<char*>(start), word(twin), std::string(size, '\0')});
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* start) {
  const std::lock_guard lock(judge().turn);
  const auto found = std::ranges::find(judge().registered, start, &sim::answer::Registered::start);
  if (found == judge().registered.end()) return cudaErrorHostMemoryNotRegistered;
  cudaDeviceSynchronize();  // The last bytes arrive.
  const sim::Address twin = found->twin;
  judge().registered.erase(found);
  return cudaFreeHost(reinterpret_cast<void*>(twin));
}

}  // extern "C"
#pragma GCC visibility pop
