# Compiles the installed headers as if they were the user's own, so that no warning is hidden.
cmake_minimum_required(VERSION 3.25)
project(headers LANGUAGES CXX)
option(EACH_ALONE "Give each header a file of its own, besides one for them all" OFF)
find_package(quadrille REQUIRED)
find_package(GTest REQUIRED)

# The first folder is Quadrille's, and the others are xsimd's.
get_target_property(folders quadrille::quadrille INTERFACE_INCLUDE_DIRECTORIES)
list(POP_FRONT folders installed)
file(GLOB_RECURSE headers RELATIVE ${installed} ${installed}/quadrille/*.hpp)
if(NOT "quadrille/quadrille.hpp" IN_LIST headers)
    message(FATAL_ERROR "${installed} does not have Quadrille's headers.")
endif()

set(sources together.cpp ../user/with_glm.cpp)  # The second instantiates the templates.
set(includes "")
foreach(header IN LISTS headers)
    string(APPEND includes "#include <${header}>\n")
    if(EACH_ALONE)
        file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
        list(APPEND sources alone/${header}.cpp)
    endif()
endforeach()
file(CONFIGURE OUTPUT together.cpp CONTENT "${includes}")

add_library(headers OBJECT ${sources})
set_target_properties(headers PROPERTIES NO_SYSTEM_FROM_IMPORTED ON CXX_EXTENSIONS OFF)
target_include_directories(headers SYSTEM PRIVATE ${folders})
target_link_libraries(headers PRIVATE quadrille::quadrille)
target_compile_options(headers PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Werror)
