// Stops a program that was built for instructions that this CPU lacks, before it meets one.
//
// This file is compiled for the oldest x86-64, and calls no inline function or template of another
// file: the linker keeps one copy of those for the whole program, which may be a copy with AVX.
#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include <quadrille/config.hpp>

namespace quadrille::detail {
void check_cpu();
}

#if QUADRILLE_NEON

void quadrille::detail::check_cpu() {}  // Every AArch64 CPU has NEON.

#else

#include "support/cpu.hpp"

namespace quadrille::detail {
namespace {

#ifdef __GLIBC__
// System calls, since the C library is not ready when the check runs.
[[noreturn]] void stop(const char* text, std::size_t size) {
    long call = 1;  // write
    asm volatile("syscall" : "+a"(call) : "D"(2), "S"(text), "d"(size) : "rcx", "r11", "memory");
    asm volatile("syscall" : : "a"(231), "D"(2));  // exit_group
    __builtin_unreachable();
}
#else
[[noreturn]] void stop(const char* text, std::size_t size) {
    std::fwrite(text, 1, size, stderr);
    std::_Exit(2);
}
#endif

template <std::size_t Size>
[[noreturn]] void stop(const char (&text)[Size]) {  // NOLINT(*-avoid-c-arrays)
    stop(text, Size - 1);
}

#define QUADRILLE_LACKS \
    "quadrille: this program was built for " QUADRILLE_ISA_NAME ", which this CPU lacks. "
#define QUADRILLE_REBUILD(isa) \
    "Rebuild Quadrille with the CMake option -DQUADRILLE_ISA=" isa ", and then the program.\n"

void stop_if_too_old() {
    constexpr X86Level needed = QUADRILLE_AVX512 ? X86Level::avx512
                                : QUADRILLE_AVX2 ? X86Level::avx2
                                                 : X86Level::sse4;
    const X86Level level = cpu_level();
    if (level >= needed) return;
    if (level == X86Level::avx2) stop(QUADRILLE_LACKS QUADRILLE_REBUILD("avx2"));
    if (level == X86Level::sse4) stop(QUADRILLE_LACKS QUADRILLE_REBUILD("sse4"));
    stop(QUADRILLE_LACKS "No build of Quadrille runs here: each needs at least SSE4.2.\n");
}

}  // namespace

#ifdef __GLIBC__
// Even the first constructor is too late: other libraries' constructors run before it, and they may
// call this program's copy of an inline function. But the loader asks a resolver for an indirect
// function's address before it runs any constructor, so the check is a resolver.
extern "C" [[gnu::visibility("hidden")]] auto quadrille_resolve_cpu_check() -> void (*)() {
    stop_if_too_old();
    return stop_if_too_old;
}
[[gnu::ifunc("quadrille_resolve_cpu_check"), gnu::visibility("hidden")]] void check_cpu_on_load();

[[gnu::constructor(101)]] void check_cpu() { check_cpu_on_load(); }
#else
[[gnu::constructor(101)]] void check_cpu() { stop_if_too_old(); }
#endif

}  // namespace quadrille::detail

#endif
