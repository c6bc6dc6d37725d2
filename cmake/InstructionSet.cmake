# Turns the option QUADRILLE_ISA into QUADRILLE_CHOSEN_ISA: avx512, avx2, sse4 or neon.

set(QUADRILLE_ISA native CACHE STRING
    "Instruction set: native (this CPU's best), portable (avx2 or neon), avx512, avx2, sse4 or neon")
set_property(CACHE QUADRILLE_ISA PROPERTY STRINGS native portable avx512 avx2 sse4 neon)

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR misses macOS builds for the other processor.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" QUADRILLE_TARGET_IS_X86)
check_cxx_symbol_exists(__aarch64__ "" QUADRILLE_TARGET_IS_ARM)
if(QUADRILLE_TARGET_IS_X86)
    set(isa_choices avx512 avx2 sse4)
    set(portable_isa avx2)
elseif(QUADRILLE_TARGET_IS_ARM)
    set(isa_choices neon)
    set(portable_isa neon)
else()
    message(FATAL_ERROR "Quadrille runs on x86-64 and AArch64, one in each build, but "
        "${CMAKE_CXX_COMPILER} is compiling for something else.")
endif()

if(QUADRILLE_ISA IN_LIST isa_choices)
    set(QUADRILLE_CHOSEN_ISA ${QUADRILLE_ISA})
elseif(NOT QUADRILLE_ISA MATCHES "^(native|portable)$")
    list(JOIN isa_choices ", " isa_choices)
    message(FATAL_ERROR "QUADRILLE_ISA is \"${QUADRILLE_ISA}\". "
        "For this processor, choose from native, portable, ${isa_choices}.")
elseif(QUADRILLE_ISA STREQUAL "portable" OR QUADRILLE_TARGET_IS_ARM OR CMAKE_CROSSCOMPILING)
    set(QUADRILLE_CHOSEN_ISA ${portable_isa})
else()
    try_run(QUADRILLE_CPU_LEVEL QUADRILLE_CPU_PROBE_BUILT
        SOURCE_FROM_CONTENT probe.cpp [[
            #include "support/cpu.hpp"
            int main() { return static_cast<int>(quadrille::detail::cpu_level()); }
        ]]
        CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/src
        CXX_STANDARD 20
        NO_CACHE)
    if(NOT QUADRILLE_CPU_LEVEL MATCHES "^[123]$")
        message(FATAL_ERROR "Quadrille needs SSE4.2, and could not find it in this CPU. To build "
            "for another machine, set QUADRILLE_ISA to avx512, avx2 or sse4.")
    endif()
    list(GET isa_choices -${QUADRILLE_CPU_LEVEL} QUADRILLE_CHOSEN_ISA)
endif()

string(TOUPPER ${QUADRILLE_CHOSEN_ISA} isa_in_capitals)
set(QUADRILLE_${isa_in_capitals} ON)
message(STATUS "Quadrille instruction set: ${QUADRILLE_CHOSEN_ISA}")
