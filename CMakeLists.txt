cmake_minimum_required(VERSION 3.25)
project(quadrille VERSION 0.0.0 LANGUAGES CXX
    DESCRIPTION "A CPU rasterizer that mirrors the GPU pipeline")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
    message(FATAL_ERROR
        "Quadrille needs GCC 12 or newer, but ${CMAKE_CXX_COMPILER} is GCC "
        "${CMAKE_CXX_COMPILER_VERSION}. Install a newer one, delete ${CMAKE_BINARY_DIR}, and try "
        "again with its name in the environment, as in CXX=g++-12.")
endif()

option(QUADRILLE_BUILD_TOOLS "Build the command, benchmarks, samples and tests" ${PROJECT_IS_TOP_LEVEL})
option(QUADRILLE_BENCH_PEERS "Build quadrille_peers, which times OpenGL and Vulkan drivers" OFF)

include(cmake/CompilerFlags.cmake)
include(cmake/Libraries.cmake)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_subdirectory(src/io)
add_subdirectory(src)
add_subdirectory(src/page)
add_subdirectory(src/inspect)
add_subdirectory(src/golden)
if(QUADRILLE_BUILD_TOOLS)
    add_subdirectory(src/model)
    add_subdirectory(src/cli)
    add_subdirectory(bench)
    enable_testing()
    add_subdirectory(samples)
    add_subdirectory(tests)
endif()
