# shellcheck shell=bash
# Gets stb_image_write.h into .deps/include without root. conda-forge has no package of it.

stb_commit=31c1ad37456438565541f4919958214b6e762fb4
stb_sha256=cbd5f0ad7a9cf4468affb36354a1d2338034f2c12473cf1a8e32053cb6914a05
stb_url=https://raw.githubusercontent.com/nothings/stb/$stb_commit/stb_image_write.h

# Both of these leave stb_image_write.h in the current folder.
stb_from_debian() {
  have apt-get && have dpkg-deb && apt-get download -o Acquire::http::Timeout=10 libstb-dev &&
    dpkg-deb --extract libstb-dev*.deb . && cp usr/include/stb/stb_image_write.h .
}

stb_from_upstream() {
  if have curl; then
    curl --fail --location --connect-timeout 5 --max-time 30 --output stb_image_write.h "$stb_url"
  else
    wget --timeout=5 --tries=1 --output-document=stb_image_write.h "$stb_url"
  fi && sha256sum --check <<<"$stb_sha256  stb_image_write.h"
}

download_stb() {
  local scratch
  say "Downloading stb_image_write.h (70 kB) into ${deps:?}/include"
  mkdir -p "$deps/include" || die 3 "cannot make $deps/include"
  scratch=$(mktemp -d "$deps/stb.XXXXXX")
  if (cd "$scratch" && { logged stb_from_debian || logged stb_from_upstream; }); then
    mv "$scratch/stb_image_write.h" "$deps/include/"
  fi
  rm -rf "$scratch"
  has_stb || die 3 "stb_image_write.h could not be downloaded. Run one of these, then try again:" \
    "  sudo apt-get install libstb-dev" \
    "  curl -L -o '$deps/include/stb_image_write.h' $stb_url"
}
