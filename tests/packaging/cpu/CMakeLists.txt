# Programs that would meet an AVX instruction before main(), in the two ways that can happen.
cmake_minimum_required(VERSION 3.25)
project(cpu LANGUAGES CXX)
find_package(quadrille REQUIRED)

# Unoptimised, so that each calls its inline function and the linker has copies to choose from.
add_compile_options(-O0)
add_library(bystander SHARED bystander.cpp)

# Each has a twin with Quadrille's flags but without Quadrille, which shows that the danger is real.
function(add_twins name)
    add_executable(${name} program.cpp)
    target_compile_definitions(${name} PRIVATE WITH_QUADRILLE)
    target_link_libraries(${name} PRIVATE quadrille::quadrille ${ARGN})

    add_executable(${name}_unchecked program.cpp)
    target_compile_options(${name}_unchecked
        PRIVATE $<TARGET_PROPERTY:quadrille::quadrille,INTERFACE_COMPILE_OPTIONS>)
    target_link_libraries(${name}_unchecked PRIVATE ${ARGN})
endfunction()

add_twins(own_initialiser -Wl,--gc-sections)
add_twins(library_initialiser -Wl,--no-as-needed bystander)
