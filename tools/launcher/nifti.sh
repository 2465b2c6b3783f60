# shellcheck shell=bash
# Gets nifti_clib into .deps without root, from Debian's or Ubuntu's packages: conda-forge has none.
# The static libraries serve conda's compilers too, which do not look in the system's folders.

# Unpacks in the current folder.
nifti_from_debian() {
  local package
  have apt-get && have dpkg-deb &&
    apt-get download -o Acquire::http::Timeout=10 libnifti2-dev libniftiio-dev libznz-dev || return 1
  for package in ./*.deb; do dpkg-deb --extract "$package" . || return 1; done
  mkdir -p "${deps:?}/include" "$deps/lib" &&
    cp usr/lib/*/libnifti2.a usr/lib/*/libznz.a "$deps/lib/" &&
    cp -r usr/include/nifti "$deps/include/" # Last, since the headers stand for the whole.
}

download_nifti() {
  say "Downloading nifti_clib (under 1 MB) into ${deps:?}"
  in_scratch nifti_from_debian ||
    say "Going on without nifti_clib (libnifti2-dev), which only lab 03's .nii files need."
}
