#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image. It builds all but the students' files.
set -euo pipefail
source=$(dirname "$(readlink -f "$0")")
umask 022

# The same toolkit as the instructor's gives the same scores.
COURSE_CUDA=$(<"$source/toolkit")
export COURSE_CUDA COURSE_BUILD_DIR=$source/course/build/course COURSE_JOBS=1

# Gradescope's image has no nvcc. The launcher gets it from conda-forge, through micromamba.
command -v nvcc >/dev/null || apt-get update
if ! command -v nvcc micromamba mamba conda >/dev/null; then
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends bzip2 ca-certificates curl
  curl --fail --location https://micro.mamba.pm/api/micromamba/linux-64/latest |
    tar --extract --bzip2 --directory /usr/local bin/micromamba
fi

bash "$source/course/course" gradescope "$source/.." --only-build

# Submissions run as a user who must reach the compilers, and nothing else here.
chmod o+x "$source/.." "$source" "$source/course"
chmod o-rwx "$source/course/build" "$source/settings.json"
[[ ! -d $source/hidden ]] || chmod o-rwx "$source/hidden"
