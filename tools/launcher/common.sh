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

# show_progress WHAT: says so every few seconds, with the log's last count of steps, until its
# input ends. On a terminal each line takes the place of the last.
show_progress() {
  local began=$SECONDS status steps wipe='' end='\n'
  if [[ -t 2 ]]; then wipe='\r\033[K' end=''; fi
  while status=0 && { read -r -t 4 || status=$?; } && ((status > 128)); do
    steps=$(tail -n 1 "${build:?}/setup.log" | sed -n '/^\[0/d; s/^\(\[[ 0-9/%]*\]\).*/ \1/p')
    printf "$wipe%s...%s (%d s)$end" "$1" "$steps" $((SECONDS - began)) >&2
  done
  printf '%b' "$wipe" >&2
}

# with_progress WHAT COMMAND...: runs a command with its output in the log.
with_progress() {
  local running shower status=0
  exec {running}> >(show_progress "$1")
  shower=$!
  "${@:2}" >>"${build:?}/setup.log" 2>&1 </dev/null {running}>&- || status=$?
  exec {running}>&-
  wait "$shower" || true
  return "$status"
}

# Runs a command in a new folder that is then removed.
in_scratch() {
  local scratch status=0
  scratch=$(mktemp -d)
  (cd "$scratch" && "$@") || status=$?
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
  flock --nonblock "$lock" 2>/dev/null || status=$?
  ((status != 1)) || with_progress "Waiting for another course command" flock "$lock"
  "$@"
  exec {lock}>&-
}
