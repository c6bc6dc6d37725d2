# Runs programs on emulated x86-64 CPUs that are too old for them.

# expect_refusal ISA COMMAND...: on each CPU that lacks ISA, the command must exit with 2 and say
# what to do.
expect_refusal() {
    local isa=$1 cpu said status
    shift
    local -A advice=([core2duo]="at least SSE4.2")
    [[ $isa == sse4 ]] || advice+=([Nehalem]=-DQUADRILLE_ISA=sse4 [SandyBridge]=-DQUADRILLE_ISA=sse4)
    [[ $isa != avx512 ]] || advice+=([Haswell]=-DQUADRILLE_ISA=avx2)

    install_packages qemu-user
    for cpu in "${!advice[@]}"; do
        status=0
        said=$(qemu-x86_64 -cpu "$cpu" "$@" 2>&1) || status=$?
        [[ $status == 2 && $said == *"built for $isa"*"${advice[$cpu]}"* ]] ||
            fail "on $cpu, $1 exited with $status, and said: $said"
    done
    say "${1##*/}, built for $isa, stops with a message on: ${!advice[*]}"
}
