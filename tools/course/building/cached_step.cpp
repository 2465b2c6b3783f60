#include "building/cached_step.hpp"

#include <csignal>

#include "building/toolchain.hpp"
#include "system/process.hpp"

namespace course::tool {
namespace {

constexpr Limits compiler_limits{.wall_seconds = 300,
                                 .idle_seconds = 30,
                                 .memory_bytes = std::size_t{4} << 30,
                                 .output_bytes = 4 << 20,
                                 .file_bytes = 256 << 20};

fs::path beside(const fs::path& product, const char* suffix) { return product.string() + suffix; }

/// Compares with the time at which the step began, so that an edit made during it is not missed.
bool are_older(const Strings& inputs, const fs::path& stamp) {
  const auto began = fs::last_write_time(stamp);
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (fs::last_write_time(input, missing) > began || missing) return false;
  }
  return true;
}

bool blames_machine(const Outcome& outcome) {
  if (outcome.exceeded == Exceeded::memory) return false;
  if (outcome.signal == SIGKILL && outcome.exceeded == Exceeded::nothing) return true;
  for (const char* sign : {"No space left on device", "Disk quota exceeded", "died due to signal",
                           "Killed signal terminated program", "Cannot allocate memory",
                           "Resource temporarily unavailable", "Could not open input file",
                           "Failed to preprocess host compiler properties"}) {
    if (outcome.errors.find(sign) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

Product run_cached_step(const Strings& command, const fs::path& product, Strings inputs,
                        const Sandbox& sandbox) {
  const fs::path stamp = beside(product, ".command");
  const fs::path log = beside(product, ".log");
  const std::string command_text = join(command, "\n");
  append(inputs, parse_depfile(read_file_or_nothing(beside(product, ".d"))));
  if (fs::exists(product) && read_file_or_nothing(stamp) == command_text &&
      are_older(inputs, stamp)) {
    return {.path = product, .is_built = true, .diagnostics = read_file_or_nothing(log)};
  }

  fs::remove(product);
  write_file(stamp, command_text);
  const fs::path partial = beside(product, ".partial");  // An interrupted step leaves no product.
  Strings arguments = command;
  append(arguments, {"-o", partial});
  const Outcome outcome = sandbox.run({.arguments = arguments,
                                       .environment = {"LC_ALL=C", huge_pages_setting},
                                       .limits = compiler_limits},
                                      Work::compiler, product.parent_path());

  std::string diagnostics = tidy_diagnostics(outcome.errors + outcome.output);
  if (!outcome.succeeded()) {
    if (outcome.exceeded == Exceeded::memory) {
      diagnostics = "The compiler used too much memory.";
    } else if (outcome.exceeded != Exceeded::nothing && outcome.exceeded != Exceeded::output) {
      diagnostics = "The compiler did not finish.";
    }
    if (diagnostics.empty()) diagnostics = "The compiler stopped without saying why.";
    const bool is_machine_fault = blames_machine(outcome);
    return {.path = product,
            .is_machine_fault = is_machine_fault,
            .diagnostics = diagnostics,
            .is_rejected = outcome.exceeded == Exceeded::nothing && !is_machine_fault};
  }
  write_file(log, diagnostics);
  fs::rename(partial, product);
  return {.path = product, .is_built = true, .diagnostics = diagnostics};
}

Product run_cached_compile(const Strings& command, const fs::path& product, const Strings& inputs,
                           const Sandbox& sandbox) {
  // nvcc reads each header three times, and few files need these parts: the course's exceptions,
  // and the special functions of <cmath>, such as std::cyl_bessel_j. Lambdas add a half.
  Strings quick = command, full = command;
  append(quick, {"-DCOURSE_LEAN_HEADERS", "-D_GLIBCXX_BITS_SPECFUN_H"});
  full.emplace_back("--extended-lambda");
  const bool needed_more = read_file_or_nothing(beside(product, ".command")) == join(full, "\n");
  if (!needed_more || !fs::exists(product)) {
    Product first = run_cached_step(quick, product, inputs, sandbox);
    if (!first.is_rejected) return first;
  }
  return run_cached_step(full, product, inputs, sandbox);
}

Product run_cached_link(Strings command, const fs::path& product, Strings items,
                        const Sandbox& sandbox) {
  append(command, items);
  std::erase_if(items, [](const std::string& item) { return item.starts_with('-'); });
  return run_cached_step(command, product, items, sandbox);
}

}  // namespace course::tool
