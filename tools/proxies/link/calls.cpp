// Sends calls, and serves them. The judge serves only what it has lent, and only while it is lent.
#include "proxies/parcel.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <mutex>

namespace course::proxy {

constinit Side side;

namespace {

/// A function or an object that the other process may use.
struct Lent {
  void* address;  ///< Null once the loan is over.
  Serve serve = nullptr;
  const std::type_info* type = nullptr;
  void (*destroy)(void*) = nullptr;
};

/// An answer may have threads, and destructors of statics may still make calls.
struct Books {
  std::mutex mutex;
  std::deque<Lent> lent;
  std::map<const void*, std::uint32_t> stand_ins;  ///< Each with its object's number.
  std::map<const std::type_info*, std::array<const void*, 64>> tables;
};

Books& books() {
  static auto& instance = *new Books;
  return instance;
}

std::uint32_t lend(const Lent& thing, Parcel* until) {
  const std::lock_guard lock(books().mutex);
  Lent& entry = books().lent.emplace_back(thing);
  if (until != nullptr && side.is_judge()) {
    until->kept.emplace_back(&entry, [](void* any) { static_cast<Lent*>(any)->address = nullptr; });
  }
  return books().lent.size() - 1;
}

Lent lent(std::uint32_t number) {
  const std::lock_guard lock(books().mutex);
  if (number >= books().lent.size()) throw Garbled();
  if (books().lent[number].address != nullptr) return books().lent[number];
  throw std::logic_error("an object or a function was used after the call that it was given to");
}

enum class Home : std::uint8_t { nowhere, sender, receiver };

void delete_stand_in(void* object) {
  course_destroy_stand_in(object);
  operator delete(object);
}

/// A table of virtual functions as the Itanium ABI lays it out, with proxies in it.
const void* const* table_for(const std::type_info& type) {
  const auto [place, is_new] = books().tables.try_emplace(&type);
  auto& table = place->second;
  constexpr std::size_t first_slot = 2;
  if (!is_new) return &table[first_slot];
  table[1] = &type;
  for (const Entry& entry : side.entries) {
    if (entry.owner != nullptr && *entry.owner == type)
      table.at(first_slot + entry.slot()) = entry.proxy;
  }
  // The two slots that are left are the destructor's.
  for (const auto destructor : {course_destroy_stand_in, delete_stand_in}) {
    *std::find(table.begin() + first_slot, table.end() - 1, nullptr) =
        reinterpret_cast<void*>(destructor);
  }
  return &table[first_slot];
}

void run(Target target, Parcel& request, Parcel& result) {
  if (target.kind == Target::Kind::lent_function) {
    const Lent function = lent(target.number);
    if (function.serve == nullptr) throw Garbled();
    return function.serve(function.address, request, result);
  }
  if (target.kind == Target::Kind::destructor) {
    const Lent object = lent(target.number);
    if (object.destroy != nullptr) object.destroy(object.address);
    return;
  }
  if (target.number >= side.entries.size()) throw Garbled();
  const Entry& entry = side.entries[target.number];
  if (entry.symbol == nullptr) return entry.serve(nullptr, request, result);
  if (side.is_judge()) throw Garbled();
  void* const function = dlsym(RTLD_DEFAULT, entry.symbol);
  if (function == nullptr) throw std::logic_error(std::string("nothing defines ") + entry.symbol);
  entry.serve(function, request, result);
}

}  // namespace

Parcel request_for(Target target) {
  if (side.peer == nullptr) side.start();
  Parcel request;
  request.put(target);
  return request;
}

// A reply is the changes to the arguments, then whether the function threw, and then its result or
// its exception.

Parcel send(Parcel& request) {
  Parcel reply;
  static_cast<Message&>(reply) = side.peer->call(request);
  reply.arguments = &request;
  for (const auto& read_changes : request.afterwards) read_changes(reply);
  static_cast<Message&>(reply) = Message(reply.get_bytes());
  if (reply.get<char>() != 0) throw_exception_in(reply);
  return reply;
}

Message serve_request(Message message) {
  Parcel request, result, reply;
  static_cast<Message&>(request) = std::move(message);
  result.arguments = reply.arguments = &request;
  try {
    result.put<char>(0);
    run(request.get<Target>(), request, result);
  } catch (...) {
    static_cast<Message&>(result) = Message().put<char>(1);
    put_current_exception(result);
  }
  for (const auto& write_changes : request.afterwards) write_changes(reply);
  return reply.put_bytes(result.bytes());
}

std::uint32_t lend_function(void* function, Serve serve, Parcel* parcel) {
  return lend({function, serve}, parcel);
}

void put_object(Parcel& parcel, const void* object, const Class& its_class,
                void (*destroy)(void*)) {
  if (object == nullptr) {
    parcel.put(Home::nowhere);
    return;
  }
  {
    const std::lock_guard lock(books().mutex);
    if (const auto found = books().stand_ins.find(object); found != books().stand_ins.end()) {
      parcel.put(Home::receiver).put(found->second);
      return;
    }
  }
  parcel.put(Home::sender);
  parcel.put(lend({const_cast<void*>(object), nullptr, &its_class.type, destroy}, &parcel));
}

void* get_object(Parcel& parcel, const Class& its_class, void* place) {
  const auto home = parcel.get<Home>();
  if (home != Home::sender && place != nullptr) throw Garbled();
  if (home == Home::nowhere) return nullptr;
  const auto number = parcel.get<std::uint32_t>();
  if (home != Home::sender) {
    const Lent object = lent(number);
    if (side.is_judge() && (object.type == nullptr || *object.type != its_class.type))
      throw Garbled();
    return object.address;
  }
  if (place == nullptr) place = operator new(its_class.size);
  std::memset(place, 0, its_class.size);
  const std::lock_guard lock(books().mutex);
  if (its_class.is_polymorphic)
    *static_cast<const void* const**>(place) = table_for(its_class.type);
  books().stand_ins[place] = number;
  return place;
}

}  // namespace course::proxy

void course_destroy_stand_in(void* object) {
  using namespace course::proxy;
  std::unique_lock lock(books().mutex);
  const auto stand_in = books().stand_ins.extract(object);
  lock.unlock();
  if (!stand_in) return;
  Parcel request = request_for({Target::Kind::destructor, stand_in.mapped()});
  send(request);
}
