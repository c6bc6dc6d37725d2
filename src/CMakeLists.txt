find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)

configure_file(../cmake/config.hpp.in ${PROJECT_BINARY_DIR}/include/quadrille/config.hpp)

# Every POSIX call. It is apart from the engine so that libraries without its flags can use it too.
quadrille_add_library(platform support/platform.cpp)
target_link_libraries(quadrille_platform PRIVATE ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS
    support/*.cpp resource/*.cpp pipeline/*.cpp sampling/*.cpp geometry/*.cpp raster/*.cpp
    execution/*.cpp)
list(FILTER sources EXCLUDE REGEX "/support/platform[.]cpp$")
quadrille_add_library(quadrille ${sources})
target_compile_options(quadrille PUBLIC ${QUADRILLE_SHADER_FLAGS})
target_compile_options(quadrille PRIVATE ${QUADRILLE_KERNEL_FLAGS})
set_source_files_properties(support/cpu_check.cpp
    PROPERTIES COMPILE_OPTIONS "${QUADRILLE_BASELINE_FLAGS}")

# Debian's xsimd target also links a library that does not exist, so only its headers are taken.
get_target_property(xsimd_headers xsimd INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(quadrille SYSTEM PUBLIC "$<BUILD_INTERFACE:${xsimd_headers}>")
target_link_libraries(quadrille PRIVATE quadrille_io quadrille_platform TBB::tbb)
