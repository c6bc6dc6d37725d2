# Files, text and PNG. It needs no instruction-set flags, so that comparing images does not either.
find_package(PNG REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(quadrille_io STATIC ${sources})
quadrille_own_target(quadrille_io)
target_compile_features(quadrille_io PUBLIC cxx_std_20)
target_compile_options(quadrille_io PRIVATE -O3)
target_include_directories(quadrille_io PRIVATE .. ../../include)
target_include_directories(quadrille_io SYSTEM PRIVATE ${DEFLATE_INCLUDE_DIR})
target_link_libraries(quadrille_io PRIVATE PNG::PNG ${DEFLATE_LIBRARY})
