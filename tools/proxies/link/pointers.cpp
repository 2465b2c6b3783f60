// A pointer into the tests' own memory crosses as a copy of its array, and of nothing beside it.
#include "proxies/parcel.hpp"

#include <sys/mman.h>

namespace course::proxy {
namespace {

enum class Form : std::uint8_t { address, new_loan, in_loan };

/// The copy ends just before a page that cannot be touched, so a long overrun is a crash with its
/// line. So is any use after the call, since the addresses stay reserved.
std::span<char> copy_of(std::string_view bytes, Parcel& parcel) {
  constexpr std::size_t page = 4096;
  const std::size_t size = (bytes.size() + 15) / 16 * 16;
  const std::size_t room = (size + page - 1) / page * page;
  void* const mapped = mmap(nullptr, room + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED || mprotect(mapped, room, PROT_READ | PROT_WRITE) != 0) {
    throw std::bad_alloc();
  }
  if (parcel.arguments == nullptr) {  // A result is kept for good.
    parcel.kept.emplace_back(mapped, [room](void* start) {
      madvise(start, room, MADV_DONTNEED);
      mprotect(start, room, PROT_NONE);
    });
  }
  char* const copy = static_cast<char*>(mapped) + room - size;
  std::memcpy(copy, bytes.data(), bytes.size());
  return {copy, bytes.size()};
}

const std::vector<std::span<char>>& loans_of_call(const Parcel* parcel) {
  return (parcel->arguments != nullptr ? parcel->arguments : parcel)->loans;
}

}  // namespace

void put_pointer(Parcel& parcel, const void* pointer) {
  const auto offset_in = [&](std::span<char> array) {
    return reinterpret_cast<std::uint64_t>(pointer) - reinterpret_cast<std::uint64_t>(array.data());
  };
  const auto& loans = loans_of_call(&parcel);
  for (std::uint64_t index = 0; index < loans.size(); ++index) {
    if (offset_in(loans[index]) >= loans[index].size()) continue;
    parcel.put(Form::in_loan).put(index).put(offset_in(loans[index]));
    return;
  }
  if (const auto address = side.peer->give(pointer)) {
    parcel.put(Form::address).put(*address);
    return;
  }
  const std::span<char> array = side.array_around(pointer);
  parcel.put(Form::new_loan).put_bytes({array.data(), array.size()}).put(offset_in(array));
  parcel.loans.push_back(array);
  parcel.afterwards.emplace_back([array](Parcel& reply) {
    const std::string_view bytes = reply.get_bytes();
    if (bytes.size() != array.size()) throw Garbled();
    // A constant may lie in memory that cannot be written.
    if (std::memcmp(array.data(), bytes.data(), bytes.size()) != 0) {
      std::memcpy(array.data(), bytes.data(), bytes.size());
    }
  });
}

void* get_pointer(Parcel& parcel) {
  const auto form = parcel.get<Form>();
  if (form == Form::address) return side.peer->take(parcel.get<std::uint64_t>());
  if (form == Form::in_loan) {
    const auto index = parcel.get<std::uint64_t>();
    const auto offset = parcel.get<std::uint64_t>();
    const auto& loans = loans_of_call(&parcel);
    if (index >= loans.size() || offset >= loans[index].size()) throw Garbled();
    return &loans[index][offset];
  }
  if (side.is_judge()) throw Garbled();
  const std::span<char> copy = copy_of(parcel.get_bytes(), parcel);
  parcel.loans.push_back(copy);
  parcel.afterwards.emplace_back([copy](Parcel& reply) {
    reply.put_bytes({copy.data(), copy.size()});
  });
  return copy.data() + parcel.get<std::uint64_t>();
}

}  // namespace course::proxy
