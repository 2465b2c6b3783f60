# shellcheck shell=bash
# What the two scripts here share.
cd "$(dirname "$0")/.." || exit

export COURSE_BUILD_DIR=$PWD/build/ci COURSE_WARNINGS_AS_ERRORS=ON

step() { printf '\n== %s (%d s in)\n' "$1" "$SECONDS"; }

as_root=()
[[ $(id -u) == 0 ]] || as_root=(sudo env "PATH=$PATH")
apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
need() { # PROGRAM [PACKAGE]
  command -v "$1" >/dev/null && return
  [[ -n ${is_updated:-} ]] || "${apt[@]}" update || true # One unreachable source is no reason to stop.
  is_updated=yes
  "${apt[@]}" install -y --no-install-recommends "${2:-$1}" >/dev/null
}
need ninja ninja-build
