# shellcheck shell=bash
# The system route: Debian's or Ubuntu's packages, as root or through sudo.

# Succeeds if packages can be installed, and sets as_root to what must go before the command.
can_use_apt() {
  have apt-get || return 1
  as_root=()
  [[ $(id -u) != 0 ]] || return 0
  have sudo || return 1
  as_root=(sudo -n)
  sudo -n true 2>/dev/null && return 0
  [[ -t 0 && -t 2 ]] || return 1 # Nobody is there to type a password.
  say "sudo is needed to install: $*"
  sudo -v
}

download_megabytes() {
  local size bytes=0
  while read -r _ _ size _; do
    if [[ $size =~ ^[0-9]+$ ]]; then bytes=$((bytes + size)); fi
  done < <(apt-get install -qq --print-uris --no-install-recommends "$@" 2>/dev/null)
  echo $((bytes / 1000000 + 1))
}

# try_apt PACKAGE...: a failure shows only in the log.
try_apt() {
  can_use_apt "$@" || return 1
  # One unreachable source fails the update, though the others may have all that is needed.
  [[ -n ${apt_is_updated:-} ]] || logged "${as_root[@]}" apt-get update || true
  apt_is_updated=yes
  say "Installing with apt (about $(download_megabytes "$@") MB to download): $*"
  logged "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"
}

# install_with_apt PACKAGE...
install_with_apt() {
  can_use_apt "$@" || return 1
  try_apt "$@" && return 0
  show_log
  return 1
}
