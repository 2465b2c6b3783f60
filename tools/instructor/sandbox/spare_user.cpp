#include "sandbox/spare_user.hpp"

#include <pwd.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cstdio>

#include "system/error.hpp"

namespace course::tool {
namespace {

// Neither Debian nor systemd hands these out, and a rootless container still has them.
constexpr uid_t first_spare_user = 60600;
constexpr uid_t last_spare_user = 61100;

bool has_account(uid_t id) {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> text{};
  getpwuid_r(id, &entry, text.data(), text.size(), &found);
  return found != nullptr;
}

}  // namespace

// The claim is an abstract socket's name: it needs no file, and lapses even after a kill.
SpareUser::SpareUser() : claim_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  for (id_ = first_spare_user; id_ <= last_spare_user; ++id_) {
    if (has_account(id_)) continue;
    sockaddr_un name{AF_UNIX, {}};
    std::snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "cuda-labs-user-%u", id_);
    if (bind(claim_.get(), reinterpret_cast<sockaddr*>(&name), sizeof name) == 0) return;
  }
  throw Error(exit_missing, "no spare user number is free for the sandbox; use fewer --jobs");
}

}  // namespace course::tool
