find_package(xsimd REQUIRED)
configure_file(../cmake/config.hpp.in ${PROJECT_BINARY_DIR}/include/quadrille/config.hpp)
add_library(quadrille INTERFACE)
add_library(quadrille::quadrille ALIAS quadrille)
target_include_directories(quadrille INTERFACE ../include ${PROJECT_BINARY_DIR}/include)
target_compile_features(quadrille INTERFACE cxx_std_20)
target_compile_options(quadrille INTERFACE ${QUADRILLE_SHADER_FLAGS})
# Only the headers: Debian's xsimd target also links xtl, which is optional and may be absent.
target_include_directories(quadrille SYSTEM INTERFACE ${xsimd_INCLUDE_DIRS})
