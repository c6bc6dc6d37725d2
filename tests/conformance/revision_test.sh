#!/usr/bin/env bash
# Usage: revision_test.sh QUADRILLE_CONFORMANCE
# In a scratch checkout whose pins disagree with the renderer, tries each way of making them agree
# without raising the image revision.
set -euo pipefail
program=$1
here=$(cd "$(dirname "$0")" && pwd)
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cd "$root"
# A hook that runs the tests sets these, and they would point Git at the real repository.
unset "${!GIT_@}"

mkdir -p include/quadrille tests/conformance/pins
cp "$here/../../include/quadrille/version.hpp" include/quadrille
cp "$here/../../CHANGELOG.md" .
corpus() { "$program" --root . --only maths/sin --quick "$@"; }
history() { bash "$here/check_history.sh" .; }
commit() {
    git add --all
    git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm "$1"
}
refused() {
    local words=$1 output
    shift
    if output=$("$@" 2>&1) || [[ $output != *"$words"* ]]; then
        echo "Expected \"$*\" to fail with \"$words\", but it said: $output"
        exit 1
    fi
}

git init -q
refused "maths/sin has no pin" corpus
corpus --pin
corpus
pins=$(echo tests/conformance/pins/*.txt)

# As if the last release had drawn something else.
sed -i 's|^maths/sin .*|maths/sin 0123456789abcdef|' "$pins"
commit "Release"
history
refused "maths/sin differs" corpus
refused "maths/sin differs" corpus --pin
git diff --exit-code

rm "$pins"
corpus --pin
refused "changed or deleted" history
commit "Pin afresh"
refused "changed or deleted" history

echo "maths/sine 0000000000000001" >>"$pins"
refused "maths/sine is pinned, but is no longer a case" corpus --pin

sed -i 's/[Ii]mage revision/&s/' CHANGELOG.md
refused "does not mention" corpus
