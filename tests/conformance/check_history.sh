#!/usr/bin/env bash
# Usage: check_history.sh CHECKOUT
# Fails if a line of this image revision's pins was ever changed or deleted, committed or not. So
# neither editing the file nor making it afresh gets round raising the revision.
set -euo pipefail
cd "$1"
revision=$(sed -n 's/.* image_revision = \([0-9]*\);.*/\1/p' include/quadrille/version.hpp)
pins=tests/conformance/pins/$revision.txt
test -f "$pins" || { echo "$pins is missing. Run quadrille_conformance --pin."; exit 1; }

changes=$(git log --numstat --format= -- "$pins" && git diff --numstat HEAD -- "$pins")
if awk '$2 > 0 { found = 1 } END { exit !found }' <<<"$changes"; then
    echo "A pin in $pins was changed or deleted, but goldens rely on image revision $revision"
    echo "meaning one set of pixels. Raise image_revision, and pin the new revision."
    exit 1
fi
