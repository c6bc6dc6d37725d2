# The steps of ./run bench, which sources this file for them.

results=$root/out/bench
programs=$root/build/native/bin
peer_packages=(
    libegl-dev libgles-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri # llvmpipe
    libvulkan-dev mesa-vulkan-drivers glslang-tools                   # lavapipe
)

# measure JSON COMMAND...: runs a benchmark program, and prints a line as each benchmark ends.
measure() {
    local json=$1 total finished=0 name time unit
    shift
    total=$("$@" --benchmark_list_tests | wc -l) || fail "${json##*/}: the benchmark cannot run."
    "$@" --benchmark_out="$json" --benchmark_color=false | while read -r name time unit _; do
        # With one repetition there is no median, and that one is shown.
        [[ $name == */real_time_median || $name == */real_time ]] || continue
        printf '[%3d/%d] %-48s %8s %s\n' $((++finished)) "$total" "${name%/real_time*}" "$time" "$unit"
    done || fail "${json##*/}: the benchmark failed."
}

# measure_vulkan NAME MANIFEST [FLAG...]
measure_vulkan() {
    if [[ -e $2 ]]; then
        say "timing $1"
        VK_ICD_FILENAMES=$2 measure "$results/peers/$1.json" "$programs/quadrille_peers" vulkan \
            --dump="$results/peers/$1" "${@:3}"
    else
        say "leaving out $1, as there is no $2"
    fi
}

# Every peer has a thread for each core, as Quadrille does, and its error checks turned off.
measure_peers() (
    mkdir -p "$results/peers"
    # SwiftShader reads its settings from the working directory.
    cd "$results/peers"
    printf '[Processor]\nThreadCount=%d\n' "$(nproc)" >SwiftShader.ini
    export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe MESA_NO_ERROR=1 NODEVICE_SELECT=1

    say "timing llvmpipe"
    measure llvmpipe.json "$programs/quadrille_peers" gl --dump=llvmpipe "$@"
    local manifests=(/usr/share/vulkan/icd.d/lvp_icd*.json)
    measure_vulkan lavapipe "${LAVAPIPE_ICD:-${manifests[0]}}" "$@"
    measure_vulkan SwiftShader "${SWIFTSHADER_ICD:-/usr/lib/chromium/vk_swiftshader_icd.json}" "$@"
)

run_benchmarks() {
    local argument targets=(quadrille_bench) needed=(python3-matplotlib) with_peers=false dump=()
    local flags=(--benchmark_repetitions=5 --benchmark_min_time=0.05 --benchmark_display_aggregates_only)
    for argument in "$@"; do
        case $argument in
            --peers) with_peers=true ;;
            --benchmark_*) flags+=("$argument") ;;
            *) fail "bench takes --peers and Google Benchmark's flags, not $(printf %q "$argument")." ;;
        esac
    done
    if $with_peers; then
        targets+=(quadrille_peers)
        dump=(--dump="$results/pictures")
        needed+=("${peer_packages[@]}")
        configure_options=(-DQUADRILLE_BENCH_PEERS=ON)
    fi

    # Debian's packages are for its own Python, which may not be the first on the path.
    local python=python3
    if has apt-get && has dpkg-query; then
        install_packages "${needed[@]}"
        python=/usr/bin/python3
    fi
    "$python" -c 'import matplotlib' || fail "the plots need Python 3 with Matplotlib."
    build native "${targets[@]}"
    [[ -n $("$programs/quadrille_bench" "${flags[@]}" --benchmark_list_tests) ]] ||
        fail "those flags select no benchmark."

    rm -rf "$results"
    mkdir -p "$results"
    measure "$results/quadrille.json" "$programs/quadrille_bench" "${flags[@]}" "${dump[@]}"
    if $with_peers; then measure_peers "${flags[@]}"; fi
    "$python" -B bench/report "$results" || fail "could not draw the plots."
    say "wrote $results/index.html"
}
