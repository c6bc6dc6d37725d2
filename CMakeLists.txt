cmake_minimum_required(VERSION 3.25)
project(quadrille VERSION 0.0.0 LANGUAGES CXX
    DESCRIPTION "A CPU rasterizer that mirrors the GPU pipeline")

option(QUADRILLE_BUILD_TOOLS "Build the command, benchmarks, samples and tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/CompilerFlags.cmake)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_subdirectory(src)
if(QUADRILLE_BUILD_TOOLS)
    add_subdirectory(src/model)
    add_subdirectory(bench)
    enable_testing()
    add_subdirectory(tests)
endif()
