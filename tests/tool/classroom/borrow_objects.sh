#!/usr/bin/env bash
# Usage: borrow_objects.sh MAIN_BUILD COPY_BUILD COMPILER ARGUMENT...
# A compiler launcher for the test's copy of the course. A release does not change common/, the
# harness or the proxies, and no verdict needs the model of time, so their objects come from the main build.
main=$1 copy=$2
shift 2
for argument; do
  [[ $previous == -o ]] && object=$(realpath -m --relative-to="$copy" "$argument")
  [[ $previous == -MF ]] && depfile=$argument
  previous=$argument
done
shared='^(common/|tests/harness/|tools/proxies/|.*/simulator_(timing|estimates)_part).*\.o$'
[[ $object =~ $shared && -f $main/$object ]] || exec "$@"
cp "$main/$object" "$copy/$object" && echo "$object:" >"$depfile"
