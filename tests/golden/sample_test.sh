#!/usr/bin/env bash
# Follows docs/golden-guide.md with a copy of samples/golden, built as a project of its own: from
# passing, through a failure and its report, to an approval. Any arguments go to CMake.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset "${!QUADRILLE_GOLDEN_@}"

fail() {
    echo "sample_test: $*" >&2
    exit 1
}

# expect_failure COMMAND...: its output is left in the file log.
expect_failure() {
    if "$@" >log 2>&1; then fail "this should have failed: $*"; fi
}

expect_in() { grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(head -c 4000 "$1")"; }

cp -r "$root/samples/golden" "$work/my house"
cd "$work/my house"
# None of what the command, the models and the benchmarks need may be asked for.
cmake -B build -G Ninja -DQUADRILLE_SOURCE="$root" --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,tinyobjloader,SDL2,benchmark}=ON "$@"
cmake --build build
ctest --test-dir build --no-tests=error

sed -i 's/{0, 0.8, 0.6}/{0.1, 0.8, 0.6}/' house.hpp
cmake --build build
expect_failure ctest --test-dir build --output-on-failure -j2
cat log
expect_in log 'came from pass 0 "house", draw 1 "roof", primitive 0.'
expect_in build/golden-results/report.json '"failed": 2'
expect_in build/golden-results/report.html '"house-depth"'
diff -r goldens "$root/samples/golden/goldens"

grep "^  sh " log | sh -e
ctest --test-dir build
expect_in build/golden-results/report.json '"failed": 0'

cp goldens/house.png goldens/shed.png
GTEST_FILTER=House.Depth expect_failure cmake --build build --target unused-goldens
[[ $(grep '\.png$' log) == "$(pwd -P)/goldens/shed.png" ]] || fail "wrong list: $(cat log)"
echo "sample_test: passed"
