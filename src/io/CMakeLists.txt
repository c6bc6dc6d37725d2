# Files and text. It needs no instruction-set flags, so that comparing images does not either.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(quadrille_io STATIC ${sources})
quadrille_own_target(quadrille_io)
target_compile_features(quadrille_io PUBLIC cxx_std_20)
target_compile_options(quadrille_io PRIVATE -O2)
target_include_directories(quadrille_io PRIVATE .. ../../include)
