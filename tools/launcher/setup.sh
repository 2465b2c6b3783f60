# shellcheck shell=bash
# Chooses between the two routes to the course's dependencies.

check_settings() {
  [[ ${COURSE_SETUP:-} =~ ^(system|conda|)$ ]] ||
    die 2 "COURSE_SETUP must be system or conda, not $COURSE_SETUP"
  [[ ${COURSE_CUDA:-} =~ ^(1[2-9]\.[0-9]+|)$ ]] ||
    die 2 "COURSE_CUDA must be a toolkit's version from 12.0 on, such as 12.9 or 13.0, not $COURSE_CUDA"
  [[ ${COURSE_JOBS:-} =~ ^([1-9][0-9]*|)$ ]] ||
    die 2 "COURSE_JOBS must be a positive number, not $COURSE_JOBS"
}

# A checkout that has taken the conda route stays on it.
prefers_conda() {
  [[ ${COURSE_SETUP:-} == conda || (-z ${COURSE_SETUP:-} && -d ${deps:?}/env) ]]
}

# Succeeds if the system has, or was given, all that is needed. Otherwise sets obstacle and remedy.
set_up_system() {
  local packages
  obstacle=$(system_obstacle)
  remedy="Install CUDA 12 or newer, g++ 11 or newer and CMake 3.22 or newer, and put them on PATH."
  [[ -z $obstacle ]] || return 1

  mapfile -t packages < <(missing_packages)
  has_stb || packages+=(libstb-dev)
  ((${#packages[@]} > 0)) || return 0
  if install_with_apt "${packages[@]}"; then
    locate_tools
    obstacle=$(system_obstacle) # An old distribution's packages may be too old.
    [[ -z $obstacle ]]
  elif [[ ${packages[*]} != libstb-dev ]]; then # That one header can be had without root.
    obstacle="these are missing: ${packages[*]}"
    remedy="sudo apt-get update && sudo apt-get install ${packages[*]}"
    return 1
  fi
}

set_up_conda() {
  if ! conda_is_ready; then
    # shellcheck disable=SC2016 # The command is for the user to run.
    conda_manager >/dev/null || die 3 "$obstacle. Do one of these, then run ./course again:" \
      "  $remedy" \
      '  bash <(curl -L https://micro.mamba.pm/install.sh)   # micromamba; it needs no root'
    install_with_conda
  fi
  activate_conda
  locate_tools
}

set_up() {
  obstacle="the conda route needs micromamba, mamba or conda"
  remedy="export COURSE_SETUP=system"
  if prefers_conda; then
    set_up_conda
  elif set_up_system; then
    # One by one, since they are optional and a distribution may lack one.
    has_nifti || try_apt libnifti2-dev || true
    has_hdf5 || try_apt libhdf5-dev ||
      say "Going on without HDF5 (libhdf5-dev), which only lab 06's .h5 files need."
    if [[ -d ${root:?}/solutions ]]; then # Only instructors need these, and grade names one that is missing.
      has_header archive.h || try_apt libarchive-dev || true
      have bwrap || try_apt bubblewrap || true
    fi
  else
    [[ ${COURSE_SETUP:-} != system ]] ||
      die 3 "$obstacle. Do this, or unset COURSE_SETUP, then run ./course again:" "  $remedy"
    say "The system's own tools will not do: $obstacle."
    set_up_conda
  fi
  has_stb || download_stb
  has_nifti || download_nifti
}
