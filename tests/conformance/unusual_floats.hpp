// The floating-point environments that a caller might have set.
#pragma once

#include <cfenv>
#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace quadrille::test {

/// Changes the caller's floating-point environment while it lives.
class UnusualFloats {
public:
    UnusualFloats(int rounding, bool flush_to_zero) {
        std::fegetenv(&saved_);
        std::fesetround(rounding);
        if (!flush_to_zero) return;
#ifdef __x86_64__
        _mm_setcsr(_mm_getcsr() | 0x8040U);
#else
        std::uint64_t control = 0;
        asm volatile("mrs %0, fpcr" : "=r"(control));
        asm volatile("msr fpcr, %0" : : "r"(control | 1U << 24U));
#endif
    }
    ~UnusualFloats() { std::fesetenv(&saved_); }
    UnusualFloats(const UnusualFloats&) = delete;
    UnusualFloats& operator=(const UnusualFloats&) = delete;

private:
    std::fenv_t saved_{};
};

}  // namespace quadrille::test
