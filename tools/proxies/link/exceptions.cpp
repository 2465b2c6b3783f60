#include "proxies/parcel.hpp"

#include <course/cuda_error.hpp>
#include <course/input_error.hpp>
#include <course/not_started.hpp>

#include <mutex>

namespace course::proxy {
namespace {

/// What every exception from the other process is, besides its own kind.
struct Foreign {
  std::uint64_t number;  ///< Among those that the other process has sent.
};

template <typename Exception>
struct Copy : Exception, Foreign {
  Copy(const Exception& base, Foreign origin, std::string_view its_text)
      : Exception(base), Foreign(origin), text(its_text) {}
  const char* what() const noexcept override { return text.c_str(); }

  std::string text;
};

struct ExceptionKind {
  bool (*holds)(const std::exception*);
  void (*throw_copy)(Foreign, std::string_view text, cudaError_t);
};

template <typename Exception>
constexpr ExceptionKind kind{
    [](const std::exception* error) { return dynamic_cast<const Exception*>(error) != nullptr; },
    [](Foreign origin, std::string_view text, [[maybe_unused]] cudaError_t code) {
      if constexpr (std::is_same_v<Exception, course::CudaError>) {
        throw Copy<Exception>({code, "", "", 0}, origin, text);
      } else if constexpr (std::is_default_constructible_v<Exception>) {
        throw Copy<Exception>({}, origin, text);
      } else {
        throw Copy<Exception>(Exception(""), origin, text);
      }
    }};

/// Each comes before the kind that it is derived from.
constexpr ExceptionKind kinds[] = {
    kind<course::CudaError>,     kind<course::InputError>, kind<course::NotStarted>,
    kind<std::invalid_argument>, kind<std::out_of_range>,  kind<std::length_error>,
    kind<std::domain_error>,     kind<std::logic_error>,   kind<std::overflow_error>,
    kind<std::range_error>,      kind<std::runtime_error>, kind<std::bad_alloc>,
    kind<std::exception>};
constexpr std::uint8_t unknown_kind = std::size(kinds);
constexpr std::uint8_t receivers_own = unknown_kind + 1;

std::mutex sent_mutex;

std::vector<std::exception_ptr>& sent() {
  static auto& exceptions = *new std::vector<std::exception_ptr>;
  return exceptions;
}

}  // namespace

void put_current_exception(Message& reply) {
  std::uint8_t index = unknown_kind;
  cudaError_t code = cudaSuccess;
  std::string text;
  try {
    throw;
  } catch (const Foreign& origin) {
    reply.put(receivers_own).put(origin.number);
    return;
  } catch (const std::exception& error) {
    for (index = 0; !kinds[index].holds(&error);) ++index;
    if (const auto* failed = dynamic_cast<const course::CudaError*>(&error)) code = failed->code();
    text = error.what();
  } catch (...) {
    text = "an exception of an unknown kind";
  }
  const std::lock_guard lock(sent_mutex);
  reply.put(index).put<std::uint64_t>(sent().size()).put(code).put_bytes(text);
  sent().push_back(std::current_exception());
}

void throw_exception_in(Message& reply) {
  const auto index = reply.get<std::uint8_t>();
  const Foreign origin{reply.get<std::uint64_t>()};
  if (index == receivers_own) {
    const std::lock_guard lock(sent_mutex);
    if (origin.number >= sent().size()) throw Garbled();
    std::rethrow_exception(sent()[origin.number]);
  }
  const auto code = reply.get<cudaError_t>();
  if (index < unknown_kind) kinds[index].throw_copy(origin, reply.get_bytes(), code);
  throw Foreign(origin);
}

bool is_handling_foreign_exception() {
  try {
    if (std::current_exception()) throw;
  } catch (const Foreign&) {
    return true;
  } catch (...) {
    return false;
  }
  return false;
}

}  // namespace course::proxy
