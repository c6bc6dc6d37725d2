# Files, text and PNG. It needs no instruction-set flags, so that comparing images does not either.
find_package(PNG REQUIRED)
find_package(Deflate REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
quadrille_add_library(io ${sources})
target_link_libraries(quadrille_io PRIVATE PNG::PNG Deflate::Deflate)
