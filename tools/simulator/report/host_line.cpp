#include "report/host_line.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <sstream>
#include <utility>

#include "report/child_output.hpp"

namespace sim {
namespace {

/// The innermost line that is not a library's, of these instructions in the program `file`.
SourceLine line_in(const std::string& file, const std::vector<std::uint64_t>& offsets) {
  if (offsets.empty()) return {};
  std::vector<std::string> command = {COURSE_ADDR2LINE, "--inlines", "--exe", file};
  for (const std::uint64_t offset : offsets) command.push_back(fmt::format("{:#x}", offset));
  std::istringstream answers(output_of(STDOUT_FILENO, command));
  bool in_stub = false;
  for (std::string answer; std::getline(answers, answer);) {
    const std::size_t colon = answer.rfind(':');
    if (colon == std::string::npos) continue;
    SourceLine where{answer.substr(0, colon),
                     static_cast<unsigned>(std::strtoul(&answer[colon + 1], nullptr, 10))};
    // nvcc calls its generated launch stub from a host function that carries the kernel's own
    // line. The launch that the programmer wrote is one frame further out.
    const bool called_stub = std::exchange(in_stub, where.file.ends_with(".stub.c"));
    if (where.line != 0 && !called_stub && !is_library_file(where.file)) return where;
  }
  return {};
}

}  // namespace

std::string plain_call(const std::string& symbol) {
  return symbol.substr(0, std::min(symbol.find("_v2"), symbol.find("_pt")));
}

HostStack HostStack::here() {
  if (replayed != nullptr) return *replayed;
  HostStack stack;
  if (AnswerStack::served != nullptr) stack.answer_ = *AnswerStack::served;
  if (!stack.answer_.cuda_call.empty()) return stack;  // The judge's own calls would add nothing.
  std::array<void*, 64> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  // A return address may belong to the next line; the byte before it is in the call.
  for (int i = 0; i < depth; ++i) stack.instructions_.push_back(static_cast<char*>(frames[i]) - 1);
  return stack;
}

HostStack HostStack::interrupted_at(void* instruction) {
  HostStack stack = here();
  // This one frame is not a return address, so it needs no correction.
  char* const exact = static_cast<char*>(instruction);
  std::replace(stack.instructions_.begin(), stack.instructions_.end(), exact - 1, exact);
  return stack;
}

std::string HostStack::cuda_call() const {
  std::string name = answer_.cuda_call;
  if (!name.empty()) return plain_call(name);
  name = "a CUDA call";
  for (char* instruction : instructions_) {
    Dl_info symbol{};
    if (dladdr(instruction, &symbol) == 0 || symbol.dli_sname == nullptr) continue;
    if (std::string_view(symbol.dli_sname).starts_with("cuda")) name = symbol.dli_sname;
  }
  return plain_call(name);
}

SourceLine HostStack::line() const {
  // A mistake in a loop would otherwise start addr2line in every round.
  static auto& known =
      *new std::map<std::pair<std::vector<char*>, std::vector<std::uint64_t>>, SourceLine>;
  const auto [entry, is_new] = known.try_emplace({instructions_, answer_.offsets});
  if (is_new) entry->second = look_up();
  return entry->second;
}

SourceLine HostStack::look_up() const {
  if (!answer_.offsets.empty()) {
    SourceLine where = line_in(AnswerStack::library, answer_.offsets);
    where.is_answers = where.line != 0;
    return where;
  }
  std::vector<std::uint64_t> offsets;
  for (char* instruction : instructions_) {
    Dl_info symbol;
    link_map* object = nullptr;
    const bool found =
        dladdr1(instruction, &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) != 0;
    if (!found || object->l_name[0] != '\0') continue;  // Only the program itself has no name.
    offsets.push_back(reinterpret_cast<std::uintptr_t>(instruction) - object->l_addr);
  }
  return line_in(own_file(), offsets);
}

std::string own_file() { return fmt::format("/proc/{}/exe", getpid()); }

}  // namespace sim
