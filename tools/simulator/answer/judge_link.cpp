#include "answer/judge_link.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <cstdio>
#include <cstdlib>
#include <span>

#include "host/surroundings.hpp"
#include "host/watch.hpp"

void sim::host::tell(Event event, Address address) {
  answer::judge().ask(link::Kind::event, link::Message().put(event).put(address));
}

namespace sim::answer {

using link::Change;
using link::Kind;
using link::Letter;
using link::Message;

JudgeLink& judge() {
  static auto& instance = *new JudgeLink;
  return instance;
}

std::optional<std::uint64_t> JudgeLink::give(const void* pointer) {
  const std::lock_guard lock(turn);
  for (const auto& [start, twin, before] : registered) {
    const Address offset = reinterpret_cast<Address>(pointer) - reinterpret_cast<Address>(start);
    if (offset < before.size()) return twin + offset;
  }
  return reinterpret_cast<Address>(pointer);
}

void* JudgeLink::take(std::uint64_t address) {
  const std::lock_guard lock(turn);
  for (const auto& [start, twin, before] : registered) {
    if (address - twin < before.size()) return start + (address - twin);
  }
  return reinterpret_cast<void*>(address);
}

void JudgeLink::greet() { channel_.send({Kind::reply}); }

Letter JudgeLink::receive() {
  std::optional<Letter> letter = channel_.receive();
  if (!letter) std::_Exit(EXIT_FAILURE);
  return std::move(*letter);
}

/// Returns the judge's next letter that lets the answer's code run.
Letter JudgeLink::exchange(Kind kind, const Message& body) {
  const std::lock_guard lock(turn);
  Message changes = mirror_.close();
  for (auto& [start, twin, before] : registered) {
    std::string now(start, before.size());
    Change{twin, before, now}.add_to(changes);
    before = std::move(now);
  }
  ++crossings;
  channel_.send({kind, body, changes, kind == Kind::reply ? Message() : stack()});
  Letter letter = receive();
  for (; letter.kind == Kind::fetch || letter.kind == Kind::surroundings; letter = receive()) {
    const auto address = letter.body.get<Address>();
    if (letter.kind == Kind::surroundings) {
      channel_.send({Kind::bytes, Message().put(host::surroundings_of(address, code_start_))});
      continue;
    }
    static_cast<void>(*reinterpret_cast<volatile char*>(address));  // A bad one crashes as itself.
    channel_.send(
        {Kind::bytes, Message({reinterpret_cast<char*>(page_start(address)), page_size})});
  }
  while (!letter.changes.is_over()) {
    const Change change = Change::next_in(letter.changes);
    change.apply_to(reinterpret_cast<void*>(change.address));
  }
  for (auto& [start, twin, before] : registered) {
    std::string now = fetch(twin, before.size(), link::Touch::refresh);
    Change{twin, before, now}.apply_to(start);
    before = std::move(now);
  }
  return letter;
}

Message JudgeLink::ask(Kind kind, const Message& body) {
  for (Letter letter = exchange(kind, body);;) {
    Message reply;
    if (letter.kind == Kind::reply) return letter.body;
    if (letter.kind == Kind::finish) std::exit(EXIT_SUCCESS);
    if (letter.kind == Kind::call) reply = server(letter.body);
    if (letter.kind == Kind::host_function) {
      const auto words = letter.body.get<link::Words>();
      reinterpret_cast<void (*)(Address, Address, Address)>(words[0])(words[1], words[2], words[3]);
    }
    letter = exchange(Kind::reply, reply);
  }
}

std::string JudgeLink::fetch(Address address, std::uint64_t size, link::Touch touch,
                             Address instruction) {
  channel_.send({Kind::fetch, Message().put(address).put(size).put(touch), {}, stack(instruction)});
  return receive().body.bytes();
}

void JudgeLink::fetch_page(Address address, link::Touch touch, Address instruction) {
  const std::lock_guard lock(turn);
  if (mirror_.holds(address)) return;  // Another thread was first.
  const Address page = page_start(address);
  mirror_.open(page, page, fetch(address, page_size, touch, instruction));
}

void JudgeLink::give_up(Kind kind, const Message& body, Address instruction) {
  turn.lock();
  channel_.send({kind, body, {}, stack(instruction)});
  while (true) receive();
}

Message JudgeLink::stack(Address exact_instruction) {
  if (code_end_ == 0) {  // Calls come while the library is still being loaded.
    dl_iterate_phdr(
        [](dl_phdr_info* file, std::size_t, void* any) {
          JudgeLink& self = *static_cast<JudgeLink*>(any);
          if (file->dlpi_name != self.library) return 0;
          self.code_start_ = file->dlpi_addr;
          for (const auto& segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
            self.code_end_ =
                std::max(self.code_end_, file->dlpi_addr + segment.p_vaddr + segment.p_memsz);
          }
          return 1;
        },
        this);
  }
  std::array<void*, 64> frames{};
  Message offsets;
  for (void* frame : std::span(frames.data(), backtrace(frames.data(), frames.size()))) {
    auto address = reinterpret_cast<Address>(frame);
    // A return address may belong to the next line; the byte before it is in the call.
    if (address != exact_instruction) --address;
    if (address >= code_start_ && address < code_end_) offsets.put(address - code_start_);
  }
  return offsets;
}

}  // namespace sim::answer

[[gnu::visibility("default")]] void course_answer_run(char** arguments, course::peer::Server server,
                                                      course::peer::Peer** peer) {
  using namespace sim::answer;
  JudgeLink& link = judge();
  link.server = server;
  link.library = arguments[1];
  *peer = &link;
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // So it keeps its order with what kernels print.
  watch_host_code(std::stoul(arguments[2]));
  seal(arguments[1]);
  link.greet();
  if (dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL) != nullptr) {
    link.ask(Kind::reply, {});
  } else {
    std::fprintf(stderr, "%s\n", dlerror());
  }
  std::_Exit(EXIT_FAILURE);
}
