find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

configure_file(../cmake/config.hpp.in ${PROJECT_BINARY_DIR}/include/quadrille/config.hpp)

file(GLOB sources CONFIGURE_DEPENDS
    support/*.cpp resource/*.cpp sampling/*.cpp pipeline/*.cpp geometry/*.cpp raster/*.cpp)
add_library(quadrille STATIC ${sources})
add_library(quadrille::quadrille ALIAS quadrille)
quadrille_own_target(quadrille)

target_compile_features(quadrille PUBLIC cxx_std_20)
target_compile_options(quadrille PUBLIC ${QUADRILLE_SHADER_FLAGS})
# The engine is optimised even in a user's debug build: only their shaders need stepping through.
target_compile_options(quadrille PRIVATE -O2)
target_include_directories(quadrille PUBLIC ../include ${PROJECT_BINARY_DIR}/include PRIVATE .)
# Debian's xsimd target also links a library that does not exist, so only its headers are taken.
target_include_directories(quadrille SYSTEM
    PUBLIC ${xsimd_INCLUDE_DIRS}
    PRIVATE ${STB_INCLUDE_DIR} ${DEFLATE_INCLUDE_DIR})
target_link_libraries(quadrille PRIVATE quadrille_io TBB::tbb ${DEFLATE_LIBRARY})
