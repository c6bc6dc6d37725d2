# Every compiler-specific flag of the libraries and the command.
#
#   QUADRILLE_SHADER_FLAGS      reach users' code too, since their shaders are compiled there
#   QUADRILLE_KERNEL_FLAGS      are for the engine alone
#   QUADRILLE_BASELINE_FLAGS    undo the ISA's flags, and any of the user's, for code that must run on any CPU
#   quadrille_own_target()      strict warnings, for this project's targets alone
#   quadrille_library_flags()   optimisation and position independence

# Additive flags rather than -march, so that they combine with whatever the user passes.
set(avx2_flags -mavx2 -mfma -mf16c -mbmi -mbmi2 -mlzcnt -mpopcnt)
if(QUADRILLE_CHOSEN_ISA STREQUAL "avx512")
    set(QUADRILLE_SHADER_FLAGS ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
elseif(QUADRILLE_CHOSEN_ISA STREQUAL "avx2")
    set(QUADRILLE_SHADER_FLAGS ${avx2_flags})
elseif(QUADRILLE_CHOSEN_ISA STREQUAL "sse4")
    set(QUADRILLE_SHADER_FLAGS -msse4.2 -mpopcnt)
endif()

# Such code runs before a sanitizer or the stack protector is ready, and must not be merged with
# other files at link time. Without SSE3, there is no later vector extension either.
if(NOT QUADRILLE_CHOSEN_ISA STREQUAL "neon")
    set(QUADRILLE_BASELINE_FLAGS
        -march=x86-64 -mno-sse3 -mno-bmi -mno-bmi2 -mno-lzcnt -mno-popcnt -mno-movbe
        -fno-lto -fno-sanitize=all -fno-stack-protector)
endif()

# An implicit fused multiply-add would make pixels depend on the CPU. GCC 12's automatic vectoriser
# fuses a 2D rotation even under -ffp-contract=off, so it is limited to the loops that ask for it:
# those around plain shaders, which the last three flags let it vectorise without changing a bit.
list(APPEND QUADRILLE_SHADER_FLAGS
    -ffp-contract=off
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>
    -fopenmp-simd -fno-trapping-math -fno-math-errno)

# Clang's [[gnu::flatten]] inlines only one level of calls, which leaves kernels up to 2.5 times
# slower.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT QUADRILLE_SANITIZE)
    set(QUADRILLE_KERNEL_FLAGS "SHELL:-mllvm -inline-threshold=5000")
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    set(QUADRILLE_KERNEL_FLAGS -Wno-pass-failed) # A sanitizer keeps loops from being vectorised.
endif()

function(quadrille_own_target target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wsign-conversion -Wshadow
        $<$<BOOL:${QUADRILLE_WARNINGS_AS_ERRORS}>:-Werror>)
    # These blame the caller of libstdc++ 12's stable_sort for a deprecated call inside it.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()

# The libraries are optimised even in a user's debug build: only their shaders need stepping through.
set(QUADRILLE_OPTIMISATION -O2 CACHE STRING "How Quadrille's libraries are optimised, in any build")

# They can go into a user's shared library, at no cost to the inlining of their own functions.
function(quadrille_library_flags target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE ${QUADRILLE_OPTIMISATION} -fno-semantic-interposition)
endfunction()

# The presets that set this use Clang: GCC takes minutes to instrument one flattened kernel.
if(QUADRILLE_SANITIZE)
    add_compile_options(-fsanitize=${QUADRILLE_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
    add_link_options(-fsanitize=${QUADRILLE_SANITIZE})
endif()
