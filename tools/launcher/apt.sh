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

# Prints the room that the packages take, with all that they need, as apt reckons it.
installed_size() {
  { LC_ALL=C apt-get install --assume-no --no-install-recommends "$@" 2>/dev/null || true; } |
    sed -n 's/^After this operation, \(.*B\) of additional.*/\1/p'
}

# install_with_apt PACKAGE...: in one step. It passes over any that this distribution lacks.
install_with_apt() {
  local package known=()
  (($# > 0)) && can_use_apt "$@" || return 1
  # One unreachable source fails the update, though the others may have all that is needed.
  with_progress "Updating apt's lists" "${as_root[@]}" apt-get update || true
  for package; do
    [[ $(LC_ALL=C apt-cache policy "$package") != *"Candidate: "[0-9]* ]] || known+=("$package")
  done
  ((${#known[@]} > 0)) || return 1
  say "Installing with apt ($(installed_size "${known[@]}") on disk): ${known[*]}"
  with_progress Installing "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=120 "${known[@]}" && return 0
  show_log
  return 1
}
