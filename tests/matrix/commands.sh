# The steps of ./run matrix, which sources this file for them. Each configuration builds the engine
# and the conformance corpus afresh, and must reproduce the one set of pinned hashes.
source tests/matrix/older_cpus.sh
source tests/matrix/toolchains.sh

# The level applies to the engine and to the shaders. Every value in a column appears at least once.
#    name          ISA     compiler   level  xsimd
configurations=(
    "sse4-gcc      sse4    gcc        -O3    system"
    "avx2-gcc      avx2    gcc        -O0    system"
    "avx2-libcxx   avx2    libcxx     -O2    new"
    "avx512-clang  avx512  clang      -O3    system"
    "neon-gcc      neon    gcc        -O2    system"
    "neon-clang    neon    new_clang  -O2    new"
)

# Prints why this machine cannot run the configuration, if it cannot. NEON can always be emulated.
obstacle() {
    local isa=$1 xsimd=$2
    local -A flag=([sse4]=sse4_2 [avx2]=avx2 [avx512]=avx512bw)
    if [[ $isa != neon ]] && ! grep -qw "${flag[$isa]}" /proc/cpuinfo; then
        echo "this CPU lacks $isa"
    elif [[ $xsimd == new && ! -d $kits/xsimd/include/xsimd ]] && ! has micromamba; then
        echo "conda-forge's xsimd needs micromamba, which is not installed"
    fi
}

check_configuration() {
    local name=$1 isa=$2 compiler=$3 level=$4 xsimd=$5
    local folder=$root/build/matrix/$name options=() emulator=() cross=
    if [[ $isa == neon && $(uname -m) != aarch64 ]]; then use_aarch64; fi
    "use_$compiler"
    "use_${xsimd}_xsimd"
    if has ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi

    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" \
        -DQUADRILLE_ISA="$isa" -DQUADRILLE_OPTIMISATION="$level" -DCMAKE_CXX_FLAGS_RELEASE="$level" \
        -DQUADRILLE_BUILD_{TESTS,CLI,GOLDEN}=OFF -DQUADRILLE_BUILD_CONFORMANCE=ON
    cmake --build "$folder" --target quadrille_conformance -- -k 0
    "${emulator[@]}" "$folder/bin/quadrille_conformance"
    if [[ $isa != neon ]]; then expect_refusal "$isa" "$folder/bin/quadrille_conformance"; fi
}

# run_matrix [NAME...]: with no name, every configuration that this machine can run. One that is
# asked for by name must run.
run_matrix() {
    local name row isa xsimd reason status chosen=() summary=() passed=0 failed=0
    local -A rows
    for row in "${configurations[@]}"; do
        rows[${row%% *}]=$row
        chosen+=("${row%% *}")
    done
    for name in "$@"; do
        [[ -n $name && -v rows[$name] ]] ||
            fail "there is no configuration $(printf %q "$name"). Choose from: ${chosen[*]}."
    done
    (($# == 0)) || chosen=("$@")
    has apt-get && has dpkg-query || fail "the matrix gets its compilers with apt-get, so it needs Debian."
    install_packages g++ cmake ninja-build libtbb-dev libxsimd-dev libdeflate-dev libpng-dev

    for name in "${chosen[@]}"; do
        read -r _ isa _ _ xsimd <<<"${rows[$name]}"
        reason=$(obstacle "$isa" "$xsimd")
        if [[ -n $reason ]]; then
            summary+=("NOT RUN  ${rows[$name]}  ($reason)")
            (($# == 0)) || ((++failed))
            continue
        fi
        say "checking $name"
        # Not inside an `if`, where bash would carry on after a step that failed.
        set +e
        (set -e && check_configuration ${rows[$name]})
        status=$?
        set -e
        if ((status == 0)); then
            summary+=("passed   ${rows[$name]}") && ((++passed))
        else
            summary+=("FAILED   ${rows[$name]}") && ((++failed))
        fi
    done

    printf '%s\n' "" "         name          ISA     compiler   level  xsimd" "${summary[@]}"
    ((failed == 0 && passed > 0)) || fail "only $passed of ${#chosen[@]} configurations passed."
    say "$passed of ${#chosen[@]} configurations ran, and gave the pinned hashes."
}
