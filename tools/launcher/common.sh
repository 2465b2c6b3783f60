# shellcheck shell=bash
# Helpers for ./course, which sources every script here. It sets root, deps and build first.

say() { printf '%s\n' "$*" >&2; }

# die CODE LINE...
die() {
  local code=$1
  shift
  printf 'course: ' >&2
  printf '%s\n' "$@" >&2
  exit "$code"
}

have() { command -v "$1" >/dev/null; }

# at_least VERSION MINIMUM
at_least() { [[ $1 == [0-9]* ]] && printf '%s\n' "$2" "$1" | sort -V -C; }

# Runs a command with its output in the log.
logged() { "$@" >>"${build:?}/setup.log" 2>&1 </dev/null; }

# Runs a command, logged, in a new folder that is then removed.
in_scratch() {
  local scratch status=0
  scratch=$(mktemp -d)
  (cd "$scratch" && logged "$@") || status=$?
  rm -rf "$scratch"
  return "$status"
}

show_log() {
  tail -n 25 "${build:?}/setup.log" >&2
  say "(The whole log is $build/setup.log)"
}

# with_lock FILE COMMAND...: keeps two launchers from installing or building at once.
with_lock() {
  local file=$1 lock
  shift
  touch "$file" || die 2 "cannot write $file"
  exec {lock}>>"$file"
  # flock gives 1 only for a lock that is taken; where there are no locks, work goes on without.
  local status=0
  flock --timeout 2 "$lock" 2>/dev/null || status=$?
  if ((status == 1)); then
    say "Waiting for another course command..."
    flock "$lock"
  fi
  "$@"
  exec {lock}>&-
}
