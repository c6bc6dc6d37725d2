# Every compiler-specific flag of the project.
#
#   QUADRILLE_SHADER_FLAGS   reach users' code too, since their shaders are compiled there
#   quadrille_own_target()   strict warnings, for this project's targets alone

include(CheckCXXSourceRuns)

set(QUADRILLE_ISA native CACHE STRING "Instruction set: native, avx512, avx2, sse4 or neon")
set_property(CACHE QUADRILLE_ISA PROPERTY STRINGS native avx512 avx2 sse4 neon)

function(quadrille_cpu_has result)
    list(TRANSFORM ARGN REPLACE ".+" "__builtin_cpu_supports(\"\\0\")")
    list(JOIN ARGN " && " condition)
    check_cxx_source_runs("int main() { return !(${condition}); }" ${result})
endfunction()

set(QUADRILLE_CHOSEN_ISA ${QUADRILLE_ISA})
if(QUADRILLE_ISA STREQUAL "native")
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
        set(QUADRILLE_CHOSEN_ISA neon)
    else()
        quadrille_cpu_has(QUADRILLE_CPU_HAS_AVX512 avx512f avx512cd avx512dq avx512bw avx512vl)
        quadrille_cpu_has(QUADRILLE_CPU_HAS_AVX2 avx2 fma bmi2)
        if(QUADRILLE_CPU_HAS_AVX512)
            set(QUADRILLE_CHOSEN_ISA avx512)
        elseif(QUADRILLE_CPU_HAS_AVX2)
            set(QUADRILLE_CHOSEN_ISA avx2)
        else()
            set(QUADRILLE_CHOSEN_ISA sse4)
        endif()
    endif()
endif()

# Additive flags rather than -march, so that they combine with whatever the user passes.
set(avx2_flags -mavx2 -mfma -mf16c -mbmi -mbmi2 -mlzcnt -mpopcnt)
if(QUADRILLE_CHOSEN_ISA STREQUAL "avx512")
    set(QUADRILLE_SHADER_FLAGS ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
elseif(QUADRILLE_CHOSEN_ISA STREQUAL "avx2")
    set(QUADRILLE_SHADER_FLAGS ${avx2_flags})
elseif(QUADRILLE_CHOSEN_ISA STREQUAL "sse4")
    set(QUADRILLE_SHADER_FLAGS -msse4.2 -mpopcnt)
elseif(NOT QUADRILLE_CHOSEN_ISA STREQUAL "neon")
    message(FATAL_ERROR
        "QUADRILLE_ISA is \"${QUADRILLE_ISA}\". Choose native, avx512, avx2, sse4 or neon.")
endif()
string(TOUPPER ${QUADRILLE_CHOSEN_ISA} isa_in_capitals)
set(QUADRILLE_${isa_in_capitals} ON)
message(STATUS "Quadrille instruction set: ${QUADRILLE_CHOSEN_ISA}")

# An implicit fused multiply-add would make pixels depend on the CPU. GCC 12's automatic vectoriser
# fuses a 2D rotation even under -ffp-contract=off, so it is limited to the loops that ask for it:
# those around plain shaders, which the last three flags let it vectorise without changing a bit.
list(APPEND QUADRILLE_SHADER_FLAGS
    -ffp-contract=off
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>
    -fopenmp-simd -fno-trapping-math -fno-math-errno)

function(quadrille_own_target target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wsign-conversion -Wshadow
        $<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:-Werror>)
endfunction()

# The libraries are optimised even in a user's debug build: only their shaders need stepping through.
set(QUADRILLE_OPTIMISATION -O2 CACHE STRING "How Quadrille's libraries are optimised, in any build")

# They can go into a user's shared library, at no cost to the inlining of their own functions.
function(quadrille_library_flags target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE ${QUADRILLE_OPTIMISATION} -fno-semantic-interposition)
endfunction()
