# shellcheck shell=bash
# Gets what only ./course docs needs. All but the system's packages goes into .deps/site.

has_doxygen() { at_least "$(doxygen --version 2>/dev/null)" 1.9.3; }
has_node() { have npm && at_least "$(node --print process.versions.node 2>/dev/null)" 18; }

has_browser() {
  local name
  for name in "${CHROME_PATH:-}" chromium chromium-browser google-chrome microsoft-edge firefox; do
    have "$name" && return 0
  done
  return 1
}

installed_style=/usr/share/doxygen-awesome-css

# missing_site_packages ARGUMENT...
missing_site_packages() {
  if ! prefers_conda; then
    have doxygen || echo doxygen
    have npm || printf '%s\n' nodejs npm
  fi
  [[ -f ${deps:?}/site/doxygen-awesome.css || -d $installed_style ]] || echo doxygen-awesome-css
  [[ " $* " == *" --no-pdf "* ]] || has_browser || echo chromium
}

get_site_programs() {
  has_doxygen && has_node && return 0
  conda_manager >/dev/null || die 3 "the site needs Doxygen 1.9.3 and Node.js 18 with npm, or newer." \
    "Install them (sudo apt-get install doxygen nodejs npm), or micromamba, which needs no root."
  create_environment "$deps/site/env" "$deps/site/env" "300 MB" 'doxygen=1.9.*' 'nodejs>=20'
  hash -r
}

style_from_debian() { unpack_from_debian doxygen-awesome-css && cp ".$installed_style"/*.css "$deps/site/"; }

get_site_style() {
  [[ -f $deps/site/doxygen-awesome.css ]] || cp "$installed_style"/*.css "$deps/site/" 2>/dev/null ||
    in_scratch with_progress Downloading style_from_debian ||
    die 3 "the site needs doxygen-awesome-css. Install that package, or copy the .css files of" \
      "https://github.com/jothepro/doxygen-awesome-css into $deps/site."
}

get_site_packages() {
  local site=${deps:?}/site wanted=${root:?}/tools/site
  cmp --silent "$wanted/package-lock.json" "$site/installed.json" && return 0
  say "Installing Marp, MathJax and two fonts with npm into $site (about 140 MB)"
  rm -f "$site/installed.json"
  cp "$wanted"/package{,-lock}.json "$site/"
  if ! with_progress Installing npm ci --prefix "$site" --ignore-scripts --no-audit --no-fund; then
    show_log
    die 3 "npm could not install the packages. Check the network and the free disk space."
  fi
  cp "$wanted/package-lock.json" "$site/installed.json" # Last, so that a broken install is done again.
}

# set_up_site ARGUMENT...
set_up_site() {
  local packages
  export PATH=${deps:?}/site/env/bin:$PATH
  mapfile -t packages < <(missing_site_packages "$@")
  install_with_apt "${packages[@]}" || true
  get_site_programs
  get_site_style
  get_site_packages
  [[ " $* " == *" --no-pdf "* ]] || has_browser ||
    die 3 "the slides' PDFs need Chromium, Chrome, Edge or Firefox. Install one, or add --no-pdf."
}
