#include "judge/answer_process.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>

#include "memory/pages.hpp"
#include "report/signals.hpp"

namespace sim {
namespace {

using link::Kind;
using link::Letter;
using link::Message;

/// Gives a variable another value while it lives.
template <typename T>
class Meanwhile {
 public:
  Meanwhile(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
  Meanwhile(const Meanwhile&) = delete;
  ~Meanwhile() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

AnswerStack stack_in(Message& message) {
  AnswerStack stack;
  while (!message.is_over() && stack.offsets.size() < 64) {
    stack.offsets.push_back(message.get<std::uint64_t>());
  }
  return stack;
}

}  // namespace

void AnswerProcess::start(const char* host, const char* library, int its_socket) {
  AnswerStack::library = library;
  // It gets none of the judge's environment, which holds the seed.
  const char* const folders = std::getenv("LD_LIBRARY_PATH");
  const std::string search_path = fmt::format("LD_LIBRARY_PATH={}", folders ? folders : "");
  const std::string seconds = std::to_string(runtime().settings.host_seconds);
  const std::array<const char*, 4> arguments{host, library, seconds.c_str(), nullptr};
  const std::array<const char*, 2> variables{search_path.c_str(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_socket, link::answers_socket);
  const int error =
      posix_spawn(&process_, host, &actions, nullptr, const_cast<char**>(arguments.data()),
                  const_cast<char**>(variables.data()));
  posix_spawn_file_actions_destroy(&actions);
  close(its_socket);
  // The first letter comes before any of the answer's code has run.
  if (error != 0 || !channel_.receive()) {
    runtime().fail({FaultKind::unsupported, {}, fmt::format("{} does not start", host)});
  }
  await(Kind::reply);
}

Message AnswerProcess::call(const Message& request) { return ask(Kind::call, request); }

Message AnswerProcess::ask(Kind kind, const Message& body) {
  std::fflush(stdout);
  channel_.send({kind, body, mirror_.close()});
  return await(Kind::reply);
}

std::optional<std::uint64_t> AnswerProcess::give(const void* pointer) {
  const auto address = reinterpret_cast<Address>(pointer);
  if (!is_near_null(address) && !is_device_address(address) && !is_pinned_address(address)) {
    return memory_.in_answer(address);
  }
  runtime().memory.hand_over(address);
  return address;
}

void* AnswerProcess::take(std::uint64_t address) {
  return reinterpret_cast<void*>(memory_.take(address));
}

std::string_view AnswerProcess::peek(const void* pointer) {
  const auto address = reinterpret_cast<Address>(pointer);
  const Region* const region = runtime().memory.holding(address, 1);
  if (region == nullptr || region->is_on_host()) return {};
  return {reinterpret_cast<const char*>(region->bytes_at(address)),
          region->address + region->size - address};
}

bool AnswerProcess::fetch_page(Address address) {
  const std::optional<Address> there = memory_.in_answer(address);
  if (!there || mirror_.holds(address)) return false;
  channel_.send({Kind::fetch, Message().put(*there)});
  const Message page = await(Kind::bytes);
  if (page.bytes().size() != page_size) return false;
  mirror_.open(page_start(address), page_start(*there), page.bytes());
  return true;
}

host::Surroundings AnswerProcess::surroundings_of(Address address) {
  channel_.send({Kind::surroundings, Message().put(memory_.in_answer(address).value_or(0))});
  Message reply = await(Kind::bytes);
  return reply.bytes().size() == sizeof(host::Surroundings) ? reply.get<host::Surroundings>()
                                                            : host::Surroundings{};
}

void AnswerProcess::finish() {
  is_finishing_ = true;
  ask(Kind::finish, {});
}

Message AnswerProcess::await(Kind wanted) {
  try {
    while (std::optional<Letter> letter = channel_.receive()) {
      // A fetch may interrupt a CUDA call, so no other request is served during one.
      if (wanted == Kind::bytes) {
        if (letter->kind == wanted) return letter->body;
        if (letter->kind != Kind::crash) throw link::Garbled();
      } else {
        store_changes(letter->changes);
        if (letter->kind == wanted && !is_finishing_) return letter->body;
      }
      serve(*letter);
    }
  } catch (const link::Garbled& problem) {
    runtime().fail({FaultKind::crash, {}, problem.what(), "look for a write outside an array"});
  }
  follow_ending();
  return {};
}

void AnswerProcess::store_changes(Message& changes) {
  while (!changes.is_over()) {
    const link::Change change = link::Change::next_in(changes);
    const Meanwhile<const AnswerStack*> at(AnswerStack::served, &touched_at_[change.address]);
    AnswerMemory::store(change);
  }
}

void AnswerProcess::serve(Letter& letter) {
  AnswerStack stack = stack_in(letter.stack);
  const Meanwhile<const AnswerStack*> at(AnswerStack::served, &stack);
  const Meanwhile<bool> serving(runtime().serves_answer, letter.kind == Kind::cuda);
  Message& body = letter.body;
  Message reply;
  switch (letter.kind) {
    case Kind::call: reply = server_(body); break;
    case Kind::cuda:
      stack.cuda_call = body.get_bytes();
      reply = serve_cuda_call(*this, stack.cuda_call, body);
      break;
    case Kind::fetch: {
      const auto address = body.get<Address>();
      const auto size = body.get<std::uint64_t>();
      touched_at_[page_start(address)] = stack;
      return channel_.send(
          {Kind::bytes, Message(AnswerMemory::fetch(address, size, body.get<link::Touch>()))});
    }
    case Kind::event: {
      const auto event = body.get<host::Event>();
      host::tell(event, memory_.take(body.get<Address>()));
      break;
    }
    case Kind::crash: {
      const int signal = body.get<int>();
      if (!is_inside_call) before_crash_();
      fail_with_crash(signal, body.get<Address>(), HostStack::here().line());
    }
    case Kind::stall: fail_with_stall(HostStack::here().line());
    default: throw link::Garbled();
  }
  std::fflush(stdout);
  channel_.send({Kind::reply, reply, mirror_.close()});
}

/// If the answer's process has ended before its time or badly, the judge ends in the same way. The
/// tests' last record is then missing, or the exit code is not 0.
void AnswerProcess::follow_ending() {
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  if (is_finishing_ && status == 0) return;
  std::fflush(nullptr);
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  std::_Exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

}  // namespace sim

void course_sim_start_answer(const char* host, const char* library, course::peer::Server server,
                             void (*before_crash)(), course::peer::Peer** answer) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    sim::runtime().fail_unsupported("an answer without a socket");
  }
  sim::Pages::are_counted = true;
  std::set_new_handler(sim::end_out_of_memory);
  auto* const process = new sim::AnswerProcess(ends[0], server, before_crash);
  *answer = process;
  sim::runtime().guest = process;
  process->start(host, library, ends[1]);
}
