# What the matrix builds with. Each use_NAME fetches what is missing, and adds to the caller's
# `options` for CMake. Whatever would clash with the system's own packages is unpacked in $kits.

kits=$root/build/kits
new_clang=19

# unpack_packages FOLDER ARCHITECTURE PACKAGE...: with package lists of its own, so it needs no root
# and adds no architecture to the system.
unpack_packages() (
    local folder=$1 architecture=$2 deb
    shift 2
    [[ $(cat "$folder/packages" 2>/dev/null) != "$*" ]] || return 0
    say "unpacking in $folder: $*"
    rm -rf "$folder"
    mkdir -p "$folder/apt/lists/partial"
    cd "$folder/apt"
    local apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null)
    "${apt[@]}" update || say "apt-get update failed. Trying with the lists at hand."
    "${apt[@]}" download "$@" || fail "apt-get could not download $* for $architecture."
    for deb in *.deb; do dpkg-deb --extract "$deb" "$folder"; done
    cd ..
    rm -r apt
    echo "$*" >packages
)

use_gcc() {
    if [[ -n $cross ]]; then
        options+=("-DCMAKE_CXX_COMPILER=$cross-g++")
    else
        options+=(-DCMAKE_CXX_COMPILER=g++)
    fi
}

use_clang() {
    install_packages "clang${1:-}"
    options+=("-DCMAKE_CXX_COMPILER=clang++${1:-}" "-DCMAKE_CXX_COMPILER_TARGET=$cross")
}

use_new_clang() { use_clang "-$new_clang"; }

# Only one version of libc++ can be installed, and the default one may be too old.
use_libcxx() {
    use_new_clang
    local llvm=$kits/libcxx/usr/lib/llvm-$new_clang v=$new_clang
    unpack_packages "$kits/libcxx" "$(dpkg --print-architecture)" \
        "libc++-$v-dev" "libc++1-$v" "libc++abi-$v-dev" "libc++abi1-$v" "libunwind-$v-dev" "libunwind-$v"
    options+=("-DCMAKE_CXX_FLAGS=-nostdinc++ -isystem '$llvm/include/c++/v1'"
        "-DCMAKE_EXE_LINKER_FLAGS=-stdlib=libc++ -L'$llvm/lib' -Wl,--disable-new-dtags,-rpath,'$llvm/lib'")
}

use_system_xsimd() { :; }

use_new_xsimd() {
    [[ -d $kits/xsimd/include/xsimd ]] ||
        micromamba create --yes --quiet --prefix "$kits/xsimd" --no-deps \
            --override-channels --channel conda-forge xsimd ||
        fail "micromamba could not install xsimd from conda-forge."
    options+=("-Dxsimd_DIR=$kits/xsimd/share/cmake/xsimd")
}

# Sets the caller's `cross` and `emulator` too.
use_aarch64() {
    cross=aarch64-linux-gnu
    emulator=(qemu-aarch64 -L "/usr/$cross")
    install_packages "g++-$cross" qemu-user
    unpack_packages "$kits/arm64" arm64 \
        libtbb-dev libtbb12 libtbbmalloc2 libtbbbind-2-5 libxsimd-dev libdeflate-dev libpng-dev zlib1g-dev
    options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        "-DCMAKE_LIBRARY_ARCHITECTURE=$cross" "-DCMAKE_FIND_ROOT_PATH=$kits/arm64;$kits/xsimd"
        -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY)
}
