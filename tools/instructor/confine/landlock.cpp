#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>

#include "rules.hpp"

namespace course::confine {
namespace {

// From linux/landlock.h, which is newer than the headers of some toolchains that run the course.
constexpr long create_ruleset = 444;
constexpr long add_rule = 445;
constexpr long restrict_self = 446;
constexpr int rule_path_beneath = 1;
constexpr std::uint64_t may_execute = 1 << 0;
constexpr std::uint64_t may_write = 1 << 1;
constexpr std::uint64_t may_read = 1 << 2;
constexpr std::uint64_t may_list = 1 << 3;
constexpr std::uint64_t may_do_all = (1 << 13) - 1;

struct [[gnu::packed]] PathBeneath {
  std::uint64_t rights;
  std::int32_t descriptor;
};

void allow(long ruleset, const std::string& path, std::uint64_t rights) {
  const int descriptor = open(path.c_str(), O_PATH | O_CLOEXEC);
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) rights &= may_execute | may_write | may_read;
  const PathBeneath rule{rights, descriptor};
  require(syscall(add_rule, ruleset, rule_path_beneath, &rule, 0) == 0, "allow " + path);
  close(descriptor);
}

}  // namespace

void restrict_files(const std::vector<std::string>& readable,
                    const std::vector<std::string>& writable) {
  const long ruleset = syscall(create_ruleset, &may_do_all, sizeof may_do_all, 0);
  require(ruleset >= 0,
          "hide other users' files, for which the kernel needs Landlock (Linux 5.13)");
  for (const std::string& path : readable) allow(ruleset, path, may_execute | may_read | may_list);
  for (const std::string& path : writable) allow(ruleset, path, may_do_all);
  require(syscall(restrict_self, ruleset, 0) == 0, "restrict files");
}

}  // namespace course::confine
