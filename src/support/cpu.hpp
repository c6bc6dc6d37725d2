// Which of Quadrille's x86 instruction sets this CPU runs. CMake asks too, to choose `native`.
#pragma once

#include <cpuid.h>

namespace quadrille::detail {

/// Each includes those before it. `none` is a CPU too old for any.
enum class X86Level { none, sse4, avx2, avx512 };

/// It covers every flag in cmake/CompilerFlags.cmake. The built-ins also check that the operating
/// system saves the wider registers.
static X86Level cpu_level() {
    __builtin_cpu_init();
    if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))) {
        return X86Level::none;
    }
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
          __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))) {
        return X86Level::sse4;
    }
    // Clang 14's built-in knows neither of these two.
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_F16C) != 0;
    const bool lzcnt =
        __get_cpuid(0x8000'0001, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_LZCNT) != 0;
    if (!(f16c && lzcnt)) return X86Level::sse4;

    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512vl");
    return avx512 ? X86Level::avx512 : X86Level::avx2;
}

}  // namespace quadrille::detail
