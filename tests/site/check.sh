#!/usr/bin/env bash
# Checks the site in the folder $1, which ./course docs has built in this checkout.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")

site=$(readlink -f "${1:?the folder of the site}")
export NODE_PATH=$here/../../.deps/site/node_modules
(cd "$here/../.." && node "$here/words.mjs" "$site" README.md docs/*/*.md labs/*/*.md)

# As root, linkchecker becomes nobody, who may be unable to reach the site where it is.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$site/." "$copy"
printf '[AnchorCheck]\n' >"$copy/linkcheckerrc"
chmod -R a+rX "$copy"
cd "$copy"

HOME=$copy linkchecker --config linkcheckerrc --no-status --threads 0 index.html
pages=(index.html labs.html docs-*.html group__*.html slides/*/deck.html)
for lab in labs/*/; do pages+=("labs-$(basename "$lab").html"); done
node "$here/pages.mjs" "${pages[@]}" labs/*/pictures/*.svg slides/*/*.svg
